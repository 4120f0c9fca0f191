<template>
  <section class="noah-map noah-boards noah-card" :aria-label="label || 'Map'">
    <p v-if="label" class="noah-boards-head">
      <b>{{ label }}</b>
      <span v-for="[name, fact] in scene.facts" class="noah-hint">{{ name }}: {{ fact }}</span>
      <span class="noah-hint">{{ scene.words }}</span>
    </p>
    <div ref="room" class="noah-boards-room" data-figure="boards">
      <canvas ref="canvas" role="img" :aria-label="titles" @pointermove="point" @pointerdown="point"
        @pointerleave="pointer = null"></canvas>
    </div>
    <p class="noah-boards-key noah-legend">
      <span v-for="layer in key"><i :style="{color: colourOf(layer, palette)}">{{ SIGNS[layer.shape || "tile"] }}</i> {{ layer.name }}</span>
    </p>
  </section>
</template>

<script>
import { sized, write } from "../../browser/pen.js";
import { combined, shared } from "../../browser/shared.js";
import { SIGNS, colourOf, drawBoard, placed, thingsAt } from "./layers.js";

export default combined(shared, sized, {
  data: () => ({ pointer: null }),
  computed: {
    SIGNS: () => SIGNS,
    places() {
      return placed(this.scene.boards, this.width, this.height);
    },
    key() {
      return (this.scene.boards[0]?.layers || []).filter((layer) => layer.name);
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
    this.$watch(() => [this.scene, this.dark, this.width, this.height, this.pointer], this.drawSoon, { immediate: true });
  },
  methods: {
    colourOf,
    point({ offsetX, offsetY }) {
      this.pointer = [offsetX, offsetY];
    },
    draw() {
      const pen = this.newPen();
      const colours = this.themeColours("ink", "faint", "card", "land");
      pen.fillStyle = colours.card;
      pen.fillRect(0, 0, this.width, this.height);
      this.scene.boards.forEach((board, i) => drawBoard(pen, board, this.places[i], colours, this.palette));
      if (this.pointed) {
        const [x, y] = this.pointer;
        write(pen, colours, this.pointed, x, y - 10, x > this.width / 2 ? "right" : "left");
      }
    },
  },
});
</script>
