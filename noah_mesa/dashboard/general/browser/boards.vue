<template>
  <section class="noah-map noah-boards noah-card" :aria-label="label || 'Map'">
    <p v-if="label" class="noah-boards-head">
      <b>{{ label }}</b>
      <span v-for="[name, fact] in scene.facts.slice(0, 6)" class="noah-hint">{{ name }}: {{ fact }}</span>
      <span class="noah-hint">{{ scene.words }}</span>
    </p>
    <div class="noah-boards-stage">
      <div ref="room" class="noah-boards-room" data-figure="boards" :style="{'--shape': shape}">
        <canvas ref="canvas" role="img" :class="{aiming: aim}" :aria-label="titles" @pointermove="point" @pointerdown="point"
          @pointerleave="pointer = null" @click="pick"></canvas>
        <button v-if="zoom > 1" aria-label="Whole map" title="Whole map" @click="showAll"><i class="mdi mdi-arrow-expand-all" aria-hidden="true"></i></button>
      </div>
      <div v-if="inspection" ref="inspector" class="noah-inspector fitted" role="region" aria-label="Inspector">
        <div class="noah-row">
          <h3 class="noah-grow">{{ inspection.title }}</h3>
          <button aria-label="Close the inspector" @click="tell('inspect', null)"><i class="mdi mdi-close" aria-hidden="true"></i></button>
        </div>
        <dl><template v-for="[name, fact] in inspection.facts"><dt>{{ name }}</dt><dd>{{ fact }}</dd></template></dl>
        <component :is="Numbers" :inspection="inspection" :tell="tell"></component>
      </div>
    </div>
    <p class="noah-boards-key noah-legend">
      <span v-for="entry in scene.legend"><i :style="{color: colourOf(entry, palette)}">{{ SIGNS[entry.shape] }}</i> {{ entry.name }}</span>
    </p>
    <div v-if="scene.colourings.length || scene.layers.length > 1" class="noah-row noah-boards-tools">
      <select v-if="scene.colourings.length" aria-label="Colour by" :value="scene.colouring" @change="tell('colour', $event.target.value)">
        <option value="">Colour by…</option>
        <option v-for="name in scene.colourings">{{ name }}</option>
      </select>
      <select v-if="scene.layers.length" aria-label="Property layer" :value="scene.layer" @change="tell('layer', $event.target.value)">
        <option value="*">All layers</option>
        <option value="">No layer</option>
        <option v-for="name in scene.layers">{{ name }}</option>
      </select>
      <input v-if="scene.colourings.length" type="text" inputmode="numeric" aria-label="Inspect by id" placeholder="Inspect id…" @change="inspectById">
    </div>
  </section>
</template>

<script>
import { sized, write } from "../../../drawing/browser/pen.js";
import { Numbers } from "../../browser/numbers.js";
import { combined, shared } from "../../browser/shared.js";
import { inspecting } from "../../browser/touch.js";
import { SIGNS, colourOf, drawBoard, idAt, thingsAt } from "../../../drawing/browser/layers.js";
import { camera } from "./boards_camera.js";

export default combined(shared, sized, camera, inspecting, {
  data: () => ({ pointer: null }),
  computed: {
    SIGNS: () => SIGNS,
    Numbers: () => Numbers,
    // Height to width, with one board below the other, as on an upright phone.
    shape() {
      return this.scene.boards.reduce((sum, { size }) => sum + size[1] / size[0], 0) || 1;
    },
    titles() {
      return this.scene.boards.map((board) => board.title || "The world").join(", and ");
    },
    pointed() {
      if (!this.pointer) return "";
      return this.scene.boards.flatMap((board, i) => thingsAt(board, this.places[i], this.pointer)).join(", ");
    },
  },
  mounted() {
    this.$watch(() => [this.scene, this.dark, this.width, this.height, this.places, this.pointer], this.drawSoon, { immediate: true });
  },
  methods: {
    colourOf,
    point({ pointerType, offsetX, offsetY }) {
      this.pointer = pointerType === "touch" ? null : [offsetX, offsetY];
    },
    pick({ offsetX, offsetY }) {
      this.pointer = [offsetX, offsetY]; // a finger cannot hover, so a tap also says what lies there
      if (this.aim === "cell") return this.aimAt(offsetX, offsetY);
      const ids = this.scene.boards.map((board, i) => idAt(board, this.places[i], [offsetX, offsetY]));
      this.tell("inspect", ids.find((id) => id !== null) ?? null);
    },
    aimAt(px, py) {
      const [{ x, y, cell }, [columns, rows]] = [this.places[0], this.scene.boards[0].size];
      const [column, row] = [(px - x) / cell, (py - y) / cell];
      if (column >= 0 && column < columns && row >= 0 && row < rows) this.tell("point", column - 0.5, row - 0.5);
    },
    inspectById({ target }) {
      this.tell("inspect", /^\d{1,9}$/.test(target.value.trim()) ? Number(target.value) : null);
    },
    draw() {
      const pen = this.newPen();
      const colours = this.themeColours("ink", "faint", "card", "land");
      pen.fillStyle = colours.card;
      pen.fillRect(0, 0, this.width, this.height);
      // The colours of a model's own page were chosen for white paper.
      if (this.scene.paper) colours.land = this.scene.paper;
      this.scene.boards.forEach((board, i) => drawBoard(pen, board, this.places[i], colours, this.palette));
      if (this.pointed) {
        const [x, y] = this.pointer;
        write(pen, this.themeColours("ink", "land"), this.pointed, x, y - 10, x > this.width / 2 ? "right" : "left");
      }
    },
  },
});
</script>
