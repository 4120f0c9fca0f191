<template>
  <section class="noah-map noah-card" :class="{'noah-eye': throughEye, inspecting: inspection, landscaped: landscape}">
    <div ref="room" class="noah-map-room" data-figure="map">
      <canvas ref="canvas" tabindex="0" role="img" :class="{steering: steered, aiming: aim}"
        aria-label="Map of the Ark, the helpers and the animals. Arrows pan, plus and minus zoom."
        @pointerdown="press" @pointermove="hover" @pointerleave="leave" @keydown="key"></canvas>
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
      <button v-if="steered" class="noah-primary" @click="tell('steer', null)">Stop steering</button>
      <button v-else-if="alone" @click="startSteering">Be a helper</button>
      <!-- Off the map, where it hides neither the helper nor its marks. -->
      <div v-if="inspection" ref="inspector" class="noah-inspector" :class="{full: inspection.heard && !inspectsSteered}" role="region" aria-label="Inspector">
        <div class="noah-row">
          <h3 class="noah-grow">{{ inspection.title }}</h3>
          <button aria-label="Close the inspector" @click="inspect('', 0)"><i class="mdi mdi-close" aria-hidden="true"></i></button>
        </div>
        <div class="noah-row">
          <label class="noah-check"><input type="checkbox" :checked="following" @change="follow(!following)"> Follow</label>
          <label v-if="inspection.heard" class="noah-check">
            <input type="checkbox" :checked="inspection.eye" @change="setEye($event.target.checked)"> {{ inspection.number ? "Helper's eye" : "Noah's eye" }}
          </label>
        </div>
        <div v-if="notes.length" class="noah-notes" role="group" aria-label="Notes">
          <button v-for="(note, i) in notes" :title="`Go to this note: ${note.text}`" @click="tell('go_past', note.turn)"
            @pointerenter="pointedNote = i" @pointerleave="pointedNote = null" @focus="pointedNote = i" @blur="pointedNote = null">
            <span :class="{earlier: i}">{{ note.text || "(no note)" }}</span><small>{{ turnOf(note) }}</small>
          </button>
        </div>
        <dl v-if="!inspectsSteered">
          <template v-for="[name, fact] in inspection.facts"><dt>{{ name }}</dt><dd>{{ fact }}</dd></template>
          <template v-if="inspection.heard">
            <dt>Hears</dt>
            <dd class="noah-heard">
              <div v-for="[sender, byte, meaning] in inspection.heard">{{ byte }} <small>{{ byte.toString(2).padStart(8, "0") }}</small> from {{ shortName(sender) }}{{ meaning && `: ${meaning}` }}</div>
              <span v-if="!inspection.heard.length">nothing</span>
            </dd>
          </template>
        </dl>
        <component :is="Numbers" v-if="!inspectsSteered" :inspection="inspection" :tell="tell"></component>
      </div>
      <div class="noah-legend">
        <span><i style="color: var(--gold)">★</i> Ark</span>
        <span class="noah-clipped"><i>▲</i> helper and flock</span>
      </div>
      <select v-model="colouring" aria-label="Colour the animals">
        <option value="rarity">By population</option>
        <option value="species">By species</option>
      </select>
      <div class="noah-legend">
        <span v-for="look in legend" class="noah-clipped" :title="look.label"><i :style="{color: look.colour}">{{ signOf(look) }}</i> {{ look.label }}</span>
        <span v-if="colouring === 'species' && legend.length < world.names.length" class="noah-hint">zoom in for the rest</span>
      </div>
      <template v-if="othersKey">
        <select v-if="othersKey.colourings.length" aria-label="Colour by" :value="othersKey.colouring" @change="tell('colour', $event.target.value)">
          <option value="">Colour by…</option>
          <option v-for="name in othersKey.colourings">{{ name }}</option>
        </select>
        <div class="noah-legend" role="group" aria-label="Other agents">
          <span v-for="entry in othersKey.legend" class="noah-wrapped"><i :style="{color: colourOf(entry, palette)}">{{ SIGNS[entry.shape] }}</i> {{ entry.name }}</span>
        </div>
      </template>
      <div v-if="landscape" class="noah-legend noah-lands" role="group" aria-label="Landscape">
        <span v-for="[name, colour] in landscape.looks"><i :style="{background: colour}"></i> {{ name }}</span>
      </div>
      <div class="noah-legend" role="group" aria-label="Layers">
        <label v-for="([label, about], layer) in LAYERS" class="noah-check" :title="about">
          <input type="checkbox" v-model="layers[layer]"> <span class="noah-grow">{{ label }}</span><i :class="`layer-${layer}`"></i>
        </label>
      </div>
    </div>
  </section>
</template>

<style>
.noah { --thought: #8a2be2; }
.theme--dark .noah { --thought: #d9a6ff; }
.layer-thoughts { height: 1.1em; border: 2px solid var(--thought); border-radius: 50%; }
.noah .noah-legend .noah-wrapped { white-space: normal; overflow-wrap: anywhere; }
.noah .noah-lands i { height: 1em; border-radius: 2px; }
.noah .landscaped .layer-searched { background: #e8f0d8; }
@container (min-width: 621px) {
  .noah .noah-map.inspecting { grid-template-columns: minmax(0, 1fr) 14.5em; }
}
/* Here the map has no width to spare. A person's inspector goes below the records, and any other is narrow. */
@container (min-width: 1011px) and (max-width: 1500px) {
  .noah .noah-map.inspecting { grid-template-columns: minmax(0, 1fr) 8.8em; }
  .noah .noah-contender .noah-map.inspecting { grid-template-columns: minmax(0, 1fr) 10.5em; }
  .noah .noah-map .noah-rail .noah-inspector:is(:not(.full), .noah-contender *) dl { display: block; }
  .noah .noah-inspector .noah-row + .noah-row { flex-wrap: wrap; row-gap: 0; }
  .noah-watch:has(.noah-inspector.full) .noah-game { height: calc(66% - 8px); }
  .noah .noah-watch .noah-rail .noah-inspector.full {
    position: absolute; inset: auto 0 0 auto; grid-area: auto; width: calc(var(--side) / 0.9); height: 34%; border-color: var(--accent); background: var(--card);
  }
}
.noah .noah-rail .noah-inspector { width: 100%; max-height: none; margin: 0; }
.noah-contender .noah-rail .noah-inspector { font-size: 1em; }
/* The latest note, and below it the earlier ones. */
.noah-notes { margin: 3px 0; border-left: 3px solid var(--thought); }
.noah .noah-inspector .noah-notes button {
  display: flex; justify-content: space-between; align-items: baseline; gap: 6px; width: 100%; height: auto; padding: 0 2px 0 5px;
  border: 0; border-radius: 0; background: none; color: var(--faint); text-align: left; white-space: normal; outline-offset: -2px;
}
.noah .noah-inspector .noah-notes button:first-child { color: inherit; font-weight: 700; }
.noah .noah-inspector .noah-notes button:hover { background: var(--page); }
.noah-notes span { min-width: 0; overflow-wrap: anywhere; }
.noah-notes .earlier { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
.noah-notes small { flex: none; font-weight: 400; }
</style>

<script>
import { SIGNS, colourOf } from "../../../drawing/browser/layers.js";
import { sized, writeLabels } from "../../../drawing/browser/pen.js";
import { Numbers } from "../../browser/numbers.js";
import { combined, shared } from "../../browser/shared.js";
import { bringIntoView, inspecting } from "../../browser/touch.js";
import { animals } from "./map_animals.js";
import { camera, middleOf } from "./map_camera.js";
import { groundwork } from "./map_ground.js";
import { terrain } from "./map_landscape.js";
import { looks } from "./map_looks.js";
import { people, shortName } from "./map_people.js";
import { pointer } from "./map_pointer.js";
import { steering } from "./map_steering.js";
import { thoughts } from "./map_thoughts.js";

const LAYERS = {
  animals: ["animals", "Every free animal. A species that is picked in the manifest always shows"],
  trails: ["trails", "The way each helper has lately come"],
  searched: ["searched", "Ground that someone has seen. Without a chart, what the inspected helper has explored"],
  reach: ["safe range", "How far out a helper can be and still get home. It shrinks in the rain, and may lie beyond the map"],
  rain: ["rain", "It rains for the last turns before the flood"],
  sight: ["sight", "Zoomed in: how far each person sees and is heard"],
  signals: ["signals", "Zoomed in: the byte that each person sends"],
  thoughts: ["thoughts", "The goal and path of the inspected helper, and what its strategy marks on the map"],
};
const MOST_LABELS = 120;

export default combined(shared, sized, camera, groundwork, terrain, looks, animals, people, pointer, steering, thoughts, inspecting, {
  data: () => ({
    layers: Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, true])),
    // Copied from the scene. If the template read that, it would be built anew for every frame.
    steered: null,
    throughEye: false,
    othersKey: null,
  }),
  computed: {
    LAYERS: () => LAYERS,
    SIGNS: () => SIGNS,
    Numbers: () => Numbers,
    ark() {
      return middleOf(...this.world.ark);
    },
    // A player has all this in the panel above, and needs the room.
    inspectsSteered() {
      return this.inspection?.kind === "person" && this.inspection.number === this.steered;
    },
    notes() {
      return (!this.inspectsSteered && this.inspection?.notes) || [];
    },
    // It comes as text. As a prop, all of it would be copied, compared and watched in every frame.
    scene() {
      return JSON.parse(this.scene_json);
    },
  },
  watch: {
    "world.size": "showAll",
    // On a phone, the manifest lies far below the map.
    "marked.number"(species) {
      if (species !== undefined) bringIntoView(this.$refs.room);
    },
  },
  mounted() {
    this.$watch("scene", this.copyFromScene, { immediate: true });
    this.$watch("scene.resets", this.showStart);
    const drawn = () => [this.scene, this.picture, this.ground, this.explored, this.inspection, this.marked, this.lookOfSpecies, this.centre, this.scale, this.dark, this.pointedNote, { ...this.layers }];
    this.$watch(drawn, this.drawSoon, { immediate: true });
  },
  methods: {
    colourOf,
    shortName,
    copyFromScene({ steered, eye, others }) {
      Object.assign(this, { steered, throughEye: eye !== undefined });
      const key = others?.key ?? null;
      if (JSON.stringify(key) !== JSON.stringify(this.othersKey)) this.othersKey = key;
    },
    draw() {
      const pen = this.newPen();
      const colours = this.themeColours("ink", "faint", "line", "card", "land", "wet", "fog", "rain", "gold", "good", "accent", "thought");
      const lens = this.lens();
      const labels = [];
      this.drawKeptLand(pen, lens, colours);
      this.drawCircles(pen, lens, colours);
      if (this.layers.trails) this.drawTrails(pen, lens, colours);
      const markedSpots = this.drawAnimals(pen, lens, labels);
      this.drawOthers(pen, lens, colours);
      const thinks = this.scene.thought && this.layers.thoughts && !this.inspectsSteered;
      const ownLabels = thinks ? this.drawThought(pen, lens, colours) : [];
      this.drawArk(pen, lens, colours);
      this.drawPeople(pen, lens, colours, labels);
      if (this.marked) this.drawMarked(pen, lens, colours, markedSpots);
      if (this.picked) this.drawPicked(pen, lens, colours);
      if (this.scene.goal) this.drawGoal(pen, lens, colours);
      if (this.scene.steered) this.drawWayHome(pen, lens, colours);
      ownLabels.unshift(...this.drawPointedNote(pen, lens, colours));
      writeLabels(pen, colours, [...ownLabels, ...labels].slice(0, MOST_LABELS));
      this.drawScaleBar(pen, lens, colours);
    },
  },
});
</script>
