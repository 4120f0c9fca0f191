<template>
  <section class="noah-map noah-card">
    <div ref="room" class="noah-map-room" data-figure="map">
      <canvas ref="canvas" tabindex="0" role="img" :class="{steering: scene.steered}"
        aria-label="Map of the Ark, the helpers and the animals. Arrows pan, plus and minus zoom."
        @pointerdown="press" @pointermove="move" @pointerup="release" @pointerleave="leave"
        @wheel.prevent="wheel" @keydown="key"></canvas>
      <div v-if="inspection" class="noah-inspector" role="region" aria-label="Inspector">
        <div class="noah-row">
          <h3 class="noah-grow">{{ inspection.title }}</h3>
          <button aria-label="Close the inspector" @click="inspect('', 0)"><i class="mdi mdi-close" aria-hidden="true"></i></button>
        </div>
        <div v-if="inspection.kind !== 'species'" class="noah-row">
          <label class="noah-check"><input type="checkbox" :checked="following" @change="follow(!following)"> Follow</label>
          <label v-if="inspection.heard" class="noah-check">
            <input type="checkbox" :checked="inspection.eye" @change="setEye(!inspection.eye)"> {{ inspection.number ? "Helper's eye" : "Noah's eye" }}
          </label>
        </div>
        <label v-if="scene.steered" class="noah-check">
          <input type="checkbox" v-model="gathering" @change="headFor(scene.goal)"> Take and keep animals
        </label>
        <dl v-if="!scene.steered || inspection.eye">
          <template v-for="[name, fact] in inspection.facts"><dt>{{ name }}</dt><dd>{{ fact }}</dd></template>
          <template v-if="inspection.heard">
            <dt>Hears</dt>
            <dd class="noah-heard">
              <div v-for="[sender, byte] in inspection.heard">{{ byte }} <small>{{ byte.toString(2).padStart(8, "0") }}</small> from {{ sender ? `#${sender}` : "Noah" }}</div>
              <span v-if="!inspection.heard.length">nothing</span>
            </dd>
          </template>
        </dl>
        <p v-if="scene.steered" class="noah-hint">Play, and you walk toward the mouse.</p>
      </div>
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
        <option v-for="id in world.helpers + 1" :value="id - 1">{{ id > 1 ? `Helper ${id - 1}` : "The Ark" }}</option>
      </select>
      <button v-if="alone" :class="{'noah-primary': scene.steered}" @click="steer">{{ scene.steered ? "Stop steering" : "Be a helper" }}</button>
      <div class="noah-legend">
        <span><i style="color: var(--gold)">★</i> Ark</span>
        <span><i>▲</i> helper and flock</span>
      </div>
      <select v-model="colouring" aria-label="Colour the animals">
        <option value="rarity">By population</option>
        <option value="species">By species</option>
      </select>
      <div class="noah-legend">
        <span v-for="look in legend" :title="look.label"><i :style="{color: look.colour}">{{ look.sign }}</i> {{ look.label }}</span>
        <span v-if="colouring === 'species' && legend.length < looks.length" class="noah-hint">zoom in for the rest</span>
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
const LAYERS = {
  animals: ["animals", "Every free animal"],
  trails: ["trails", "The way each helper has lately come"],
  searched: ["searched", "Ground that someone has seen"],
  reach: ["safe range", "How far out a helper can be and still get home. It shrinks in the rain, and may lie beyond the map"],
  rain: ["rain", "It rains for the last turns before the flood"],
  sight: ["sight", "Zoomed in: how far each person sees and is heard"],
  signals: ["signals", "Zoomed in: the byte that each person sends"],
};

const part = combined(shared, looks, camera, groundwork, figures, pointer, {
  data: () => ({ layers: Object.fromEntries(Object.keys(LAYERS).map((layer) => [layer, true])) }),
  computed: { LAYERS: () => LAYERS },
  mounted() {
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: Math.floor(contentRect.width) || 1, height: Math.floor(contentRect.height) || 1 });
    });
    this.observer.observe(this.$refs.room);
    const drawn = () => [this.scene, this.ground, this.inspection, this.looks, this.centre, this.scale, this.dark, { ...this.layers }];
    this.$watch(drawn, this.drawSoon, { immediate: true });
    this.$watch("world.size", this.showAll);
  },
  beforeDestroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.request);
  },
  methods: {
    // Frames that come faster than the screen can show them are skipped.
    drawSoon() {
      cancelAnimationFrame(this.request);
      this.request = requestAnimationFrame(this.draw);
    },
    draw() {
      const { canvas } = this.$refs;
      const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const pen = canvas.getContext("2d", { alpha: false });
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      Object.assign(pen, { font: "12px Roboto, sans-serif", lineJoin: "round" });
      const colours = this.themeColours("ink", "faint", "line", "card", "land", "wet", "fog", "rain", "gold", "good", "accent");
      const { trails, animals } = this.layers;
      const steps = [this.drawGround, trails && this.drawTrails, animals && this.drawAnimals, this.drawArk, this.drawPeople, this.drawMarks, this.drawLabels, this.drawScaleBar];
      const lens = { ...this.lens(), labels: [] };
      for (const step of steps) if (step) step(pen, lens, colours);
      canvas.dataset.turn = this.scene.turn; // for whoever waits for a frame, as the benchmark does
    },
  },
});
</script>
