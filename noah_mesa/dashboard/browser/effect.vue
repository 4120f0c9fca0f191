<template>
  <section class="noah-chart noah-effect noah-card" aria-label="What this change did" :aria-busy="String(picture.busy)">
    <div class="noah-row">
      <select v-if="picture.outcome" aria-label="Outcome of the change" :value="picture.outcome" @change="tell('outcome', $event.target.value)">
        <option v-for="name in picture.outcomes">{{ name }}</option>
      </select>
      <span class="noah-grow noah-clipped" :title="picture.words">with {{ picture.words }}, minus without</span>
      <button aria-label="Close the paired futures" @click="tell('close')"><i class="mdi mdi-close" aria-hidden="true"></i></button>
    </div>
    <div v-show="!picture.problem" ref="chart" data-figure="effect" role="img" :aria-label="reading"></div>
    <p v-if="picture.problem" class="noah-problem" role="alert">{{ picture.problem }}</p>
    <p v-else class="noah-hint" role="status" title="The mean over the pairs, with its 95% confidence interval, which is also the band">
      {{ reading }} {{ picture.remark }} {{ picture.note }}</p>
  </section>
</template>

<script>
import { axisOf, charting, markLineOf } from "./chart.js";
import { combined, shared } from "./shared.js";

const signed = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, signDisplay: "exceptZero" }).format;

export default combined(shared, charting, {
  computed: {
    points() {
      return this.picture.points ?? [];
    },
    reading() {
      const { pairs, most_pairs: most, busy } = this.picture;
      if (!this.points.length) return busy ? "Playing the first pair of futures…" : "";
      const [, mean, low, high] = this.points.at(-1);
      const end = mean === null ? "no mean" : signed(mean) + (low === null ? "" : ` (${signed(low)} to ${signed(high)})`);
      return `At the end: ${end}, over ${pairs}${busy ? ` of ${most} pairs…` : pairs === 1 ? " pair." : " pairs."}`;
    },
  },
  watch: { picture: "redraw" },
  mounted() {
    this.$el.scrollIntoView({ block: "nearest" });
  },
  methods: {
    option(colours) {
      // Where all pairs agree, the band closes on the line.
      const edge = (column) => this.points.map((point) => [point[0], point[column] ?? point[1]]).filter(([, end]) => end !== null);
      const outline = [...edge(3), ...edge(2).reverse()];
      const style = { fill: this.palette[0], opacity: 0.22 };
      const renderItem = ({ dataIndex }, api) => (dataIndex ? null : { type: "polygon", shape: { points: outline.map((point) => api.coord(point)) }, style });
      const markLine = markLineOf([[this.picture.step, ""]], colours);
      markLine.data.push({ yAxis: 0, label: { show: false }, lineStyle: { color: colours.ink, width: 1 } });
      return {
        series: [
          { type: "custom", data: outline, encode: { x: 0, y: 1 }, renderItem, silent: true },
          { type: "line", data: this.points.map(([time, mean]) => [time, mean]), symbol: "none", color: this.palette[0], lineStyle: { width: 2.5 }, markLine },
        ],
        grid: { left: 8, right: 36, top: 10, bottom: 4, containLabel: true },
        xAxis: axisOf(this.unit, colours, { min: 0, max: "dataMax", minInterval: 1, splitNumber: 3, nameLocation: "end", nameGap: 6, axisLine: { onZero: false }, axisLabel: { color: colours.faint, showMaxLabel: false } }),
        yAxis: axisOf("", colours, { splitNumber: 3 }),
      };
    },
  },
});
</script>
