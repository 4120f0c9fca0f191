<template>
  <div class="noah-findings">
    <section class="noah-chart noah-card">
      <div class="noah-row noah-wrapped">
        <select v-if="kept.length > 1" aria-label="Results" :value="number" @change="tell('show', Number($event.target.value))">
          <option v-for="[each, title] in kept" :key="each" :value="each">{{ each }}. {{ title }}</option>
        </select>
        <select aria-label="Outcome" :value="outcome" @change="tell('outcome', $event.target.value)">
          <option v-for="(words, name) in outcomes" :value="name">{{ words }}</option>
        </select>
        <span class="noah-hint">{{ caption }}</span>
        <span v-if="points.caveat" class="noah-badge noah-alarm">{{ points.caveat }}</span>
      </div>
      <p v-if="points.remark" class="noah-hint" role="note">{{ points.remark }}</p>
      <div ref="chart" data-figure="experiment" role="img" :aria-label="`${points.outcome} by ${points.axes.join(' and ')}`"></div>
      <p v-if="!points.means.length" class="noah-waiting">
        How does a parameter change the outcome? Choose one above and press Run experiment.<br>The chart fills in as the games end.
      </p>
    </section>
    <section class="noah-runs noah-card" aria-label="Runs">
      <select v-model="chosen" aria-label="Runs to list">
        <option value="">All runs</option>
        <option v-for="mean in points.means" :value="keyOf(mean)">{{ labelOf(mean) }}: {{ mean.value === null ? "" : "mean" }} {{ reading(mean) }}</option>
      </select>
      <p class="noah-hint">Choose a run to watch that very game.</p>
      <p v-if="failed.length" class="noah-problem" role="alert">{{ failed.length }} failed, as: {{ failed[0].error }}</p>
      <div class="noah-scroll">
        <button v-for="run in listed.slice(0, MOST_LISTED)" :key="run.run" class="noah-run" :title="run.error" @click="tell('watch', run.run)">
          <span>{{ labelOf(run) }}<br><small>{{ run.scenario }} seed {{ run.seed }}</small></span><b>{{ reading(run) }}</b>
        </button>
        <p v-if="listed.length > MOST_LISTED" class="noah-hint">The first {{ MOST_LISTED }}. Choose a point for the others.</p>
      </div>
    </section>
  </div>
</template>

<script>
import { charting } from "./chart.js";
import { combined, shared } from "./shared.js";
import { curvesOption, heatOption, spelled, reading } from "./sweep_chart.js";

export default combined(shared, charting, {
  data: () => ({ chosen: "", MOST_LISTED: 200 }),
  computed: {
    listed() {
      return this.points.runs.filter((run) => !this.chosen || this.keyOf(run) === this.chosen);
    },
    failed() {
      return this.points.runs.filter((run) => run.error);
    },
    caption() {
      const { axes, averaged, means } = this.points;
      if (!means.length) return "";
      if (this.points.ranked) return "The standings: means with 95% confidence intervals. Small marks are single games.";
      const key = axes.length < 2 ? "Lines are means, bands are 95% confidence intervals, and small marks are single games." : "Each cell is a mean over the seeds.";
      return key + (averaged.length ? ` Averaged over ${averaged.join(", ")}.` : "");
    },
  },
  watch: {
    points({ means }) {
      if (!means.some((mean) => this.keyOf(mean) === this.chosen)) this.chosen = "";
      this.redraw();
    },
  },
  methods: {
    pointClicked(point) {
      if (point.run) this.tell("watch", point.run);
      else this.chosen = this.keyOf(point);
    },
    reading,
    keyOf: (point) => JSON.stringify([point.strategy, point.at]),
    labelOf(point) {
      return [point.strategy, ...this.points.axes.map((axis, i) => `${axis} ${spelled(point.at[i])}`)].join(", ");
    },
    option(colours) {
      if (!this.points.means.length) return {};
      return (this.points.axes.length < 2 ? curvesOption : heatOption)(this.points, colours, this.palette);
    },
  },
});
</script>
