<template>
  <section class="noah-map noah-card" :aria-label="label || 'Space'">
    <div ref="room" class="noah-map-room" data-figure="space">
      <canvas ref="canvas" role="img" aria-label="The model's agents. Click one to inspect it." @click="pick"></canvas>
      <div v-if="inspection" class="noah-inspector fitted" role="region" aria-label="Inspector">
        <div class="noah-row">
          <h3 class="noah-grow">{{ inspection.title }}</h3>
          <button aria-label="Close the inspector" @click="tell('inspect', null)"><i class="mdi mdi-close" aria-hidden="true"></i></button>
        </div>
        <dl><template v-for="[name, fact] in inspection.facts"><dt>{{ name }}</dt><dd>{{ fact }}</dd></template></dl>
      </div>
    </div>
    <div class="noah-rail">
      <h3 v-if="label">{{ label }}</h3>
      <span class="noah-hint">Colour by</span>
      <select aria-label="Colour by" :value="scene.colouring" @change="tell('colour', $event.target.value)">
        <option v-for="name in scene.colourings">{{ name }}</option>
      </select>
      <div v-if="scene.legend.ramp" class="noah-ramp" :style="{'--ramp': HEAT}"><span v-for="end in scene.legend.ramp">{{ end }}</span></div>
      <div v-else class="noah-legend">
        <span v-for="[look, name] in scene.legend.labels" :title="name"><i :style="{color: palette[look % palette.length]}">■</i> {{ name }}</span>
      </div>
      <span class="noah-hint">Agents</span>
      <div class="noah-legend">
        <span v-for="group in scene.groups" class="noah-clipped" :title="group.name"><i>{{ signOf(group) }}</i> {{ thousands(group.count) }} {{ group.name }}</span>
      </div>
      <template v-if="scene.layers.length">
        <span class="noah-hint">Property layer</span>
        <select aria-label="Property layer" :value="scene.layer ? scene.layer.name : ''" @change="tell('layer', $event.target.value)">
          <option value="">none</option>
          <option v-for="name in scene.layers">{{ name }}</option>
        </select>
        <div v-if="scene.layer" class="noah-ramp" style="--ramp: var(--land), var(--gold)"><span v-for="end in scene.layer.ramp">{{ end }}</span></div>
      </template>
      <input type="text" inputmode="numeric" aria-label="Inspect by id" placeholder="Inspect id…" @change="inspectById">
    </div>
  </section>
</template>

<script>
import { circle, sized, stroke } from "../../browser/pen.js";
import { HEAT, combined, shared } from "../../browser/shared.js";
import { SIGNS, drawAgents, drawGround, lensOf } from "./drawing.js";

const PICK_PIXELS = 14;

export default combined(shared, sized, {
  computed: { HEAT: () => HEAT.join() },
  mounted() {
    this.$watch(() => [this.scene, this.inspection, this.dark, this.width, this.height], this.drawSoon, { immediate: true });
  },
  methods: {
    signOf: (group) => (group.fixed ? "■" : SIGNS[group.shape % SIGNS.length]),
    draw() {
      const pen = this.newPen();
      const colours = this.themeColours("ink", "faint", "card", "land", "gold");
      const lens = lensOf(this.scene.box, this.width, this.height);
      pen.fillStyle = colours.card;
      pen.fillRect(0, 0, this.width, this.height);
      drawGround(pen, this.scene, lens, colours);
      this.drawn = drawAgents(pen, this.scene, lens, colours, this.palette);
      if (this.inspection?.at) {
        circle(pen, lens.toScreen(...this.inspection.at), 15);
        stroke(pen, colours.ink, 2);
      }
    },
    // One that moves is hit sooner than the ground under it.
    pick({ offsetX, offsetY }) {
      const pixels = ({ x, y, fixed }) => Math.hypot(x - offsetX, y - offsetY) + (fixed ? 5 : 0);
      const nearest = this.drawn.reduce((best, one) => (!best || pixels(one) < pixels(best) ? one : best), null);
      this.tell("inspect", nearest && (nearest.fixed || pixels(nearest) < PICK_PIXELS) ? nearest.id : null);
    },
    inspectById({ target }) {
      this.tell("inspect", /^\d{1,9}$/.test(target.value.trim()) ? Number(target.value) : null);
    },
  },
});
</script>
