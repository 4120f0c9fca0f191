<template>
  <div class="noah-chart noah-card">
    <select v-if="names.length > 1" v-model="chosen" class="noah-curves" aria-label="Curves">
      <option v-if="sides.length === 1" value="">All reporters</option>
      <option v-for="name in names">{{ name }}</option>
    </select>
    <div ref="chart" data-figure="chart" role="img" :aria-label="`${shown.join(', ')} by ${unit}`"></div>
  </div>
</template>

<script>
import { DASHES, axisOf, charting, markLineOf } from "./chart.js";
import { combined, shared } from "./shared.js";

export default combined(shared, charting, {
  data: () => ({ chosen: "" }),
  computed: {
    names() {
      return [...new Set(this.sides.flatMap(([, curves]) => Object.keys(curves)))];
    },
    // Two sides are compared by one reporter at a time.
    shown() {
      if (this.names.includes(this.chosen)) return [this.chosen];
      return this.sides.length > 1 ? this.names.slice(0, 1) : this.names;
    },
  },
  watch: { sides: "redraw", marks: "redraw", chosen: "redraw" },
  methods: {
    // A white curve would be lost on the light card, and a black one on the dark.
    legible(colour) {
      const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
      return (this.dark ? Math.max(...channels) < 70 : Math.min(...channels) > 230) ? "#8a919a" : colour;
    },
    option(colours) {
      if (this.sides.length > 1 && !this.chosen) this.chosen = this.shown[0] || "";
      const lines = this.sides.flatMap(([side, curves]) =>
        this.shown.map((name) => ({ name: this.sides.length > 1 ? side : name, data: curves[name] || [], tint: this.tints[name] })),
      );
      return {
        series: lines.map(({ tint, ...line }, i) => ({
          ...line,
          type: "line",
          ...(!i && { markLine: markLineOf(this.marks, colours) }),
          symbol: line.data.length > 1 ? "none" : "circle",
          color: typeof tint === "string" ? this.legible(tint) : this.palette[(tint ?? i) % this.palette.length],
          lineStyle: { type: DASHES[i % DASHES.length], width: 2.5 },
        })),
        grid: { left: 12, right: 22, top: 34, bottom: 24, containLabel: true },
        legend: { type: "scroll", ...(this.sides.length > 1 && this.names.length > 1 && { left: "32%" }), selectedMode: false, textStyle: { color: colours.ink }, itemStyle: { opacity: 0 } },
        xAxis: axisOf(this.unit, colours, { min: 0, max: this.span, minInterval: 1, nameGap: 22 }),
        yAxis: axisOf("", colours, { splitNumber: 3 }),
      };
    },
  },
});
</script>
