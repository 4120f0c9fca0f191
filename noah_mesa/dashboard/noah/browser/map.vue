<template>
  <section class="noah-map noah-card" :class="{'noah-eye': throughEye}">
    <div ref="room" class="noah-map-room" data-figure="map">
      <canvas ref="canvas" tabindex="0" role="img" :class="{steering: scene.steered}"
        aria-label="Map of the Ark, the helpers and the animals. Arrows pan, plus and minus zoom."
        @pointerdown="press" @pointermove="move" @pointerup="release" @pointerleave="leave"
        @wheel.prevent="wheel" @keydown="key"></canvas>
    </div>

    <div v-if="inspection" class="noah-inspector" :class="{steering: scene.steered}" role="region" aria-label="Inspector">
      <div class="noah-row">
        <h3 class="noah-grow">{{ inspection.title }}</h3>
        <button aria-label="Close the inspector" @click="inspect('', 0)"><i class="mdi mdi-close" aria-hidden="true"></i></button>
      </div>
      <div class="noah-row">
        <label class="noah-check"><input type="checkbox" :checked="following" @change="follow(!following)"> Follow</label>
        <label v-if="inspection.heard" class="noah-check">
          <input type="checkbox" :checked="inspection.eye" @change="setEye(!inspection.eye)"> {{ inspection.number ? "Helper's eye" : "Noah's eye" }}
        </label>
      </div>
      <!-- A player has these in the panel above, and needs the room. -->
      <dl v-if="inspection.kind !== 'person' || inspection.number !== scene.steered">
        <template v-for="[name, fact] in inspection.facts"><dt>{{ name }}</dt><dd>{{ fact }}</dd></template>
        <template v-if="inspection.heard">
          <dt>Hears</dt>
          <dd class="noah-heard">
            <div v-for="[sender, byte] in inspection.heard">{{ byte }} <small>{{ byte.toString(2).padStart(8, "0") }}</small> from {{ shortName(sender) }}</div>
            <span v-if="!inspection.heard.length">nothing</span>
          </dd>
        </template>
      </dl>
    </div>

    <div class="noah-rail">
      <div class="noah-zoom">
        <button aria-label="Zoom in" title="Zoom in" @click="zoomBy(2)"><i class="mdi mdi-plus" aria-hidden="true"></i></button>
        <button aria-label="Zoom out" title="Zoom out" @click="zoomBy(0.5)"><i class="mdi mdi-minus" aria-hidden="true"></i></button>
        <button aria-label="Whole map" title="Whole map" @click="showAll"><i class="mdi mdi-arrow-expand-all" aria-hidden="true"></i></button>
      </div>
      <select aria-label="Inspect" :value="inspection && inspection.kind === 'person' ? inspection.number : ''"
        @change="inspect($event.target.value && 'person', Number($event.target.value))">
        <option value="">Inspect…</option>
        <option value="0">The Ark</option>
        <option v-for="id in world.helpers" :value="id">Helper {{ id }}</option>
      </select>
      <button v-if="scene.steered" class="noah-primary" @click="tell('steer', null)">Stop steering</button>
      <button v-else-if="alone" @click="startSteering">Be a helper</button>
      <div class="noah-legend">
        <span><i style="color: var(--gold)">★</i> Ark</span>
        <span class="noah-clipped"><i>▲</i> helper and flock</span>
      </div>
      <select v-model="colouring" aria-label="Colour the animals">
        <option value="rarity">By population</option>
        <option value="species">By species</option>
      </select>
      <div class="noah-legend">
        <span v-for="look in [...otherLooks, ...legend]" class="noah-clipped" :title="look.label"><i :style="{color: look.colour}">{{ signOf(look) }}</i> {{ look.label }}</span>
        <span v-if="colouring === 'species' && legend.length < world.names.length" class="noah-hint">zoom in for the rest</span>
      </div>
      <div class="noah-legend" role="group" aria-label="Layers">
        <label v-for="([label, about], layer) in LAYERS" class="noah-check" :title="about">
          <input type="checkbox" v-model="layers[layer]"> <span class="noah-grow">{{ label }}</span><i :class="`layer-${layer}`"></i>
        </label>
      </div>
    </div>
  </section>
</template>

<script>
import { sized, writeLabels } from "../../browser/pen.js";
import { combined, shared } from "../../browser/shared.js";
import { animals } from "./map_animals.js";
import { camera, middleOf } from "./map_camera.js";
import { groundwork } from "./map_ground.js";
import { looks } from "./map_looks.js";
import { people, shortName } from "./map_people.js";
import { pointer } from "./map_pointer.js";
import { steering } from "./map_steering.js";

const LAYERS = {
  animals: ["animals", "Every free animal. A species that is picked in the manifest always shows"],
  trails: ["trails", "The way each helper has lately come"],
  searched: ["searched", "Ground that someone has seen"],
  reach: ["safe range", "How far out a helper can be and still get home. It shrinks in the rain, and may lie beyond the map"],
  rain: ["rain", "It rains for the last turns before the flood"],
  sight: ["sight", "Zoomed in: how far each person sees and is heard"],
  signals: ["signals", "Zoomed in: the byte that each person sends"],
};
const MOST_LABELS = 120;

export default combined(shared, sized, camera, groundwork, looks, animals, people, pointer, steering, {
  data: () => ({ layers: Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, true])) }),
  computed: {
    LAYERS: () => LAYERS,
    ark() {
      return middleOf(...this.world.ark);
    },
    throughEye() {
      return this.scene.eye !== undefined;
    },
  },
  watch: { "world.size": "showAll" },
  mounted() {
    const drawn = () => [this.scene, this.ground, this.inspection, this.marked, this.lookOfSpecies, this.centre, this.scale, this.dark, { ...this.layers }];
    this.$watch(drawn, this.drawSoon, { immediate: true });
  },
  methods: {
    shortName,
    draw() {
      const pen = this.newPen();
      const colours = this.themeColours("ink", "faint", "line", "card", "land", "wet", "fog", "rain", "gold", "good", "accent");
      const lens = this.lens();
      const labels = [];
      this.drawKeptLand(pen, lens, colours);
      this.drawCircles(pen, lens, colours);
      if (this.layers.trails) this.drawTrails(pen, lens, colours);
      const markedSpots = this.drawAnimals(pen, lens, labels);
      this.drawOthers(pen, lens, colours);
      this.drawArk(pen, lens, colours);
      this.drawPeople(pen, lens, colours, labels);
      if (this.marked) this.drawMarked(pen, lens, colours, markedSpots);
      if (this.picked) this.drawPicked(pen, lens, colours);
      if (this.scene.goal) this.drawGoal(pen, lens, colours);
      if (this.scene.steered) this.drawWayHome(pen, lens, colours);
      writeLabels(pen, colours, labels.slice(0, MOST_LABELS));
      this.drawScaleBar(pen, lens, colours);
    },
  },
});
</script>
