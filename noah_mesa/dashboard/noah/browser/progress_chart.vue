<template>
  <div class="noah-chart noah-card" @dragover.prevent @drop.prevent="take($event.dataTransfer.files[0])">
    <component :is="DataButton" :take="take"></component>
    <div ref="chart" data-figure="chart" role="img" :aria-label="`${plot.measure} over time`"></div>
  </div>
</template>

<script>
import { DASHES, axisOf, charting, markLineOf } from "../../browser/chart.js";
import { dropping } from "../../browser/dropping.js";
import { combined, shared, thousands } from "../../browser/shared.js";

const [SAVED, BEGUN] = [1, 2]; // columns of `progress`, after the turn

// The last count holds until the turn that is shown.
function speciesCurve({ progress, turn }, column) {
  return [...progress.map((row) => [row[0], row[column]]), [turn, progress.at(-1)[column]]];
}

export default combined(shared, charting, dropping, {
  computed: {
    // If a what-if measures shares, they tell how the game goes, and otherwise the species do.
    plot() {
      const [game, rival] = this.games;
      const measured = this.games.every((one) => one.shares.length && one.shares[0].label === game.shares[0].label);
      const bySide = (curveOf) => ({ [game.label]: curveOf(game), [rival.label]: curveOf(rival) });
      if (measured && rival) {
        return { measure: `% ${game.shares[0].label}`, most: 100, tick: 50, curves: bySide((one) => one.shares[0].curve) };
      }
      if (measured) {
        const curves = Object.fromEntries(game.shares.map(({ label, curve }) => [label, curve]));
        return { measure: "%", most: 100, tick: 25, curves };
      }
      if (rival) return { measure: "species saved", most: Math.max(game.species, rival.species), curves: bySide((one) => speciesCurve(one, SAVED)) };
      const curves = { "saved: a pair": speciesCurve(game, SAVED), "at least one aboard": speciesCurve(game, BEGUN) };
      return { measure: "species", most: game.species, curves };
    },
  },
  watch: { games: "redraw", dates: "redraw", marks: "redraw" },
  methods: {
    option(colours) {
      const span = Math.max(...this.dates.map((one) => one.span), ...this.games.map((one) => one.turn));
      const names = this.dates.length > 1 ? ["rain, left", "rain, right"] : ["rain"];
      const series = Object.entries(this.plot.curves).map(([name, data], i) => ({
        name,
        data,
        type: "line",
        step: "end",
        symbol: "none",
        z: 5 - i,
        color: this.palette[i],
        lineStyle: { type: DASHES[i], width: i ? 2 : 3 },
      }));
      series[0].markLine = markLineOf(this.marks, colours);
      series[0].markArea = {
        silent: true,
        itemStyle: { color: colours.rain, opacity: 0.22 },
        label: { color: colours.ink, opacity: 1 },
        data: this.dates.flatMap(({ rain, flood }, side) => {
          const label = { position: side ? "insideTop" : "insideBottom" };
          return rain === null ? [] : [[{ name: names[side], xAxis: rain, label }, { xAxis: flood }]];
        }),
      };
      const upTo = (max) => {
        // The last round number gives way to the maximum, where they would touch.
        const formatter = (value) => (value < max && value > 0.86 * max ? "" : thousands(value));
        return { min: 0, max, minInterval: 1, splitNumber: 4, axisLabel: { color: colours.faint, formatter } };
      };
      return {
        series,
        grid: { left: 46, right: 36, top: 30, bottom: 22 },
        legend: { type: "scroll", selectedMode: false, textStyle: { color: colours.ink }, itemStyle: { opacity: 0 } },
        xAxis: axisOf("turn", colours, { ...upTo(span), nameLocation: "end", nameGap: 6 }),
        yAxis: axisOf(this.plot.measure, colours, { ...upTo(this.plot.most), interval: this.plot.tick, nameGap: 30 }),
      };
    },
  },
});
</script>
