<template>
  <div class="noah-chart noah-card" @dragover.prevent @drop.prevent="take($event.dataTransfer.files[0])">
    <component :is="DataButton" :take="take"></component>
    <select v-if="names.length > 1" v-model="chosen" class="noah-curves" aria-label="Curves">
      <option v-if="sides.length === 1" value="">All reporters</option>
      <option v-for="name in names">{{ name }}</option>
    </select>
    <div ref="chart" data-figure="chart" role="img" :aria-label="`${shown.join(', ')} by ${unit}${shown.some((name) => dots[name]) ? ', with observed data' : ''}`"></div>
  </div>
</template>

<script>
import { DASHES, axisOf, charting, markLineOf } from "./chart.js";
import { dotsOf, dropping } from "./dropping.js";
import { combined, shared } from "./shared.js";

export default combined(shared, charting, dropping, {
  data: () => ({ chosen: "" }),
  computed: {
    names() {
      return [...new Set(this.sides.flatMap(([, curves]) => Object.keys(curves)).concat(Object.keys(this.dots)))];
    },
    // Two sides are compared by one reporter at a time.
    shown() {
      if (this.names.includes(this.chosen)) return [this.chosen];
      return this.sides.length > 1 ? [...Object.keys(this.dots), ...this.names].slice(0, 1) : this.names;
    },
  },
  watch: { sides: "redraw", marks: "redraw", dots: "redraw", chosen: "redraw" },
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
      const series = lines.map(({ tint, ...line }, i) => ({
        ...line,
        type: "line",
        ...(!i && { markLine: markLineOf(this.marks, colours) }),
        symbol: line.data.length > 1 ? "none" : "circle",
        color: typeof tint === "string" ? this.legible(tint) : this.palette[(tint ?? i) % this.palette.length],
        lineStyle: { type: DASHES[i % DASHES.length], width: 2.5 },
      }));
      const dots = this.shown.flatMap((name, i) => (this.dots[name] ? [dotsOf("", this.dots[name], series[i].color)] : []));
      const span = Math.max(this.span, ...dots.flatMap(({ data }) => data.map(([step]) => step)));
      return {
        series: [...series, ...dots],
        grid: { left: 12, right: 22, top: 34, bottom: 24, containLabel: true },
        legend: { type: "scroll", right: 28, left: "center", ...(this.sides.length > 1 && this.names.length > 1 && { left: "32%" }), selectedMode: false, textStyle: { color: colours.ink }, itemStyle: { opacity: 0 } },
        xAxis: axisOf(this.unit, colours, { min: 0, max: span, minInterval: 1, nameGap: 22 }),
        yAxis: axisOf("", colours, { splitNumber: 3 }),
      };
    },
  },
});
</script>
