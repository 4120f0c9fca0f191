<template>
  <div class="noah-drawer" :class="{open: drawerOpen}" @keydown.esc="closeDrawer">
    <button ref="handle" class="noah-handle" :class="{'noah-primary': drawerOpen}" :aria-expanded="String(drawerOpen)"
      @click="drawerOpen = !drawerOpen"><i class="mdi" :class="drawerOpen ? 'mdi-close' : 'mdi-tune'" aria-hidden="true"></i> Set up</button>
    <aside class="noah-setup noah-card" aria-label="Set up">
      <div class="noah-controls" @pointerenter="expectMove" @focusin="expectMove" @pointerdown="steadySlider">
        <label v-if="Object.keys(models).length > 1" class="noah-named">
          <span>Model</span>
          <select aria-label="Model" :value="model" @change="pickModel">
            <option v-for="(title, name) in models" :value="name">{{ title }}</option>
          </select>
        </label>
        <div class="noah-row">
          <select v-show="offer.presets" ref="preset" class="noah-grow" aria-label="Preset" @change="pickPreset">
            <option value="">Choose a preset…</option>
            <option v-for="(about, name) in offer.presets" :value="name" :title="about">{{ name }}</option>
          </select>
          <button :title="offer.upload"
            @click="$refs.file.click()"><i class="mdi mdi-upload" aria-hidden="true"></i> Upload</button>
          <input ref="file" type="file" hidden :accept="offer.files" @change="upload">
        </div>
        <p v-if="remark" class="noah-hint" role="status">{{ remark }}</p>
        <p v-for="problem in problemsOf('preset', 'upload', 'strategy', 'restore')" class="noah-problem" role="alert">{{ problem }}</p>

        <label v-for="(label, name) in sides" :key="name" class="noah-named">
          <span>{{ label }}</span>
          <select :aria-label="label" :value="game[name]" @change="tell('change', name, $event.target.value)">
            <option v-for="strategy in offer.strategies">{{ strategy }}</option>
          </select>
        </label>
        <div class="noah-seed">
          <component :is="Control" :control="{label: 'Seed', kind: 'text', value: game.seed}" v-bind="wiring('seed')"></component>
          <button aria-label="New seed" title="New seed" @click="tell('new_seed')">
            <i class="mdi mdi-dice-5" aria-hidden="true"></i>
          </button>
        </div>
        <component :is="Control" v-for="control in controls.world" :key="control.name" :control="control"
          v-bind="wiring(control.name)"></component>

        <p v-if="game.hint" class="noah-hint">{{ game.hint }}</p>
        <details v-if="game.populations" @toggle="open.table = $event.target.open">
          <summary>Populations <small>{{ tableIsRefused ? "a value is refused" : `${thousands(animals)} animals` }}</small></summary>
          <div v-if="open.table">
            <div v-for="species in page" :key="species" class="noah-population">
              <component :is="Cell" :aria-label="`Name of species ${species}`"
                :value="game.names[species] || `species ${species}`" v-bind="wiring(`name.${species}`)"></component>
              <component :is="Cell" :aria-label="`Population of species ${species}`"
                :value="game.populations[species]" v-bind="wiring(`population.${species}`)"></component>
              <p v-for="problem in problemsOf(`name.${species}`, `population.${species}`)"
                class="noah-problem" role="alert">{{ problem }}</p>
            </div>
            <select v-if="pages > 1" v-model.number="pageNumber" aria-label="Rows of the table">
              <option v-for="n in pages" :value="n - 1">from species {{ (n - 1) * rows }}</option>
            </select>
          </div>
        </details>
        <details v-for="(title, group) in folds" :key="group" @toggle="$set(open, group, $event.target.open)">
          <summary>{{ title }} <small>{{ summaryOf(group) }}</small></summary>
          <div v-if="open[group]">
            <button v-if="changedIn(group)" @click="tell('restore', group)">Back to the standard ones</button>
            <component :is="Control" v-for="control in controls[group]" :key="control.name" :control="control"
              v-bind="wiring(control.name)"></component>
          </div>
        </details>
      </div>
      <component :is="Curve" v-if="curve" :curve="curve" :tell="tell"></component>
    </aside>
  </div>
</template>

<script>
import { Cell, Control } from "./control.js";
import { Curve } from "./curve.js";
import { combined, shared } from "./shared.js";
import { steadySlider } from "./touch.js";
import { uploading } from "./upload.js";

export default combined(shared, uploading, {
  data: () => ({
    drawerOpen: false, // it matters only in a narrow window
    open: { table: false },
    sent: 0,
    expected: false,
    pageNumber: 0,
    rows: 20,
  }),
  computed: {
    Control: () => Control,
    Cell: () => Cell,
    Curve: () => Curve,
    sides() {
      if (!this.game.strategy) return {};
      return this.game.rival ? { strategy: "Strategy", rival: "Against" } : { strategy: "Strategy" };
    },
    animals() {
      return this.game.populations.reduce((a, b) => a + b);
    },
    tableIsRefused() {
      return Object.keys(this.refused).some((name) => /^(name|population)\./.test(name));
    },
    pages() {
      return Math.ceil(this.game.populations.length / this.rows);
    },
    page() {
      const first = Math.min(this.pageNumber, this.pages - 1) * this.rows;
      return [...this.game.populations.keys()].slice(first, first + this.rows);
    },
  },
  methods: {
    steadySlider,
    wiring(name) {
      const send = (value) => {
        this.sent = Math.max(this.sent, this.changes) + 1;
        this.tell("change", name, value, this.sent);
        return this.sent;
      };
      const { live, answer } = this.mid_run ?? {};
      const run = live && { waits: !live.includes(name), answer: answer.control === name && answer };
      return { send, answered: this.changes, problem: this.problems[name], refused: this.refused[name], ...run };
    },
    // The curve's workers need a second or two to start, about as long as a hand needs for a slider.
    expectMove() {
      if (this.expected || !this.curve) return;
      this.expected = true;
      this.tell("warm_up");
    },
    closeDrawer() {
      this.drawerOpen = false;
      this.$refs.handle.focus();
    },
    // The tab of this model is kept, and Back brings it again.
    pickModel(event) {
      location.search = event.target.value && `?model=${event.target.value}`;
    },
    pickPreset(event) {
      if (event.target.value) this.tell("preset", event.target.value);
    },
    problemsOf(...names) {
      return names.map((name) => this.problems[name]).filter(Boolean);
    },
    changedIn(group) {
      return this.controls[group].filter((control) => control.changed).length;
    },
    summaryOf(group) {
      if (!this.controls[group].length) return "none";
      const refused = this.controls[group].filter(({ name }) => name in this.refused).length;
      if (refused) return `${refused} refused`;
      if (!this.changedIn(group) && this.controls[group].some(({ name }) => this.mid_run?.live.includes(name))) return "act at once";
      return this.changedIn(group) ? `${this.changedIn(group)} changed` : "standard";
    },
  },
  watch: {
    remark(remark) {
      if (!remark) this.$refs.preset.value = ""; // it is that preset no longer
    },
  },
});
</script>
