<template>
  <form class="noah-form noah-card" @submit.prevent="send('start')" @change="send('keep')">
    <div class="noah-axes">
      <template v-for="(axis, i) in axes">
        <label><span>{{ i ? "And, for a heat map" : "Vary" }}</span>
          <select v-model="axis.name" :aria-label="i ? 'Second parameter' : 'First parameter'"
            @change="axis.values = offer.parameters[axis.name] || ''">
            <option v-if="i" value="">nothing else</option>
            <option v-for="(_, name) in offer.parameters">{{ name }}</option>
          </select>
        </label>
        <label><span>over a list, or first:last:step</span>
          <input type="text" v-model="axis.values" :disabled="!axis.name" :aria-label="i ? 'Second values' : 'First values'">
        </label>
      </template>
      <label><span>Seeds</span><input type="text" v-model="seeds" aria-label="Number of seeds"></label>
    </div>
    <div class="noah-row" role="group" aria-label="Strategies">
      <span v-if="offer.strategies.length" class="noah-hint">Strategies</span>
      <label v-for="name in offer.strategies" class="noah-check"><input type="checkbox" :value="name" v-model="strategies"> {{ name }}</label>
      <span class="noah-hint noah-end">All else is as in Set up. Up to {{ thousands(offer.runs) }} runs.</span>
    </div>
    <div class="noah-row">
      <button class="noah-primary" :disabled="running"><i class="mdi mdi-flask-outline" aria-hidden="true"></i> Run experiment</button>
      <button type="button" :disabled="running || !precision" @click="send('start', precision)"
        :title="`Run it, and add seeds to each point until the interval of its ${progress.outcome} is so narrow`">Add seeds until ±</button>
      <input type="text" v-model="precision" size="5" style="width: 5em; flex: none" aria-label="Precision"
        @input="isTyped = true" @keydown.enter.prevent="running || !precision || send('start', precision)">
      <button type="button" :disabled="!running" @click="tell('cancel')">Cancel</button>
      <progress class="noah-grow" aria-label="Runs" :value="progress.done" :max="progress.total || 1"></progress>
      <span role="status">{{ status }}</span>
      <button type="button" :disabled="running" :title="`A results file, of up to ${offer.limit / 1e6} MB`"
        @click="$refs.file.click()"><i class="mdi mdi-folder-open-outline" aria-hidden="true"></i> Open results</button>
      <input ref="file" type="file" hidden accept=".db,.sqlite" @change="upload">
    </div>
    <p v-if="problem" class="noah-problem" role="alert">{{ problem }}</p>
  </form>
</template>

<script>
import { combined, shared, thousands } from "./shared.js";
import { uploading } from "./upload.js";

export default combined(shared, uploading, {
  data: () => ({ axes: [], strategies: [], seeds: "", precision: "", isTyped: false }),
  watch: {
    progress(now, before) {
      if (now.outcome !== before.outcome && before.done) this.isTyped = false;
      if (!now.activity && !this.isTyped) this.precision = now.precision;
    },
  },
  computed: {
    running() {
      return Boolean(this.progress.activity);
    },
    status() {
      const { done, total, activity, source } = this.progress;
      const { running } = this;
      if (activity === "waiting") return "Waiting for the experiments of others…";
      if (source) return running ? "Playing…" : `${thousands(total)} runs from ${source}`;
      if (!total) return running ? "Starting…" : "";
      return `${running || done === total ? "" : "Cancelled: "}${thousands(done)} of ${thousands(total)} runs`;
    },
  },
  mounted() {
    const { parameters, strategy } = this.offer;
    const { axes, strategies, seeds } = this.draft || { axes: Object.entries(parameters).slice(0, 1), strategies: strategy ? [strategy] : [], seeds: "5" };
    this.axes = [...axes, ["", ""]].slice(0, 2).map(([name, values]) => ({ name, values }));
    Object.assign(this, { strategies: [...strategies], seeds, precision: this.progress.precision });
  },
  methods: {
    send(order, ...more) {
      const axes = this.axes.filter((axis) => axis.name).map((axis) => [axis.name, axis.values]);
      this.tell(order, axes, this.strategies, this.seeds, ...more);
    },
  },
});
</script>
