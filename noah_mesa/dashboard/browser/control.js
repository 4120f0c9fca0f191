// One control of the set-up panel, as choose/controls.py describes it.

// Where a slider stops. A wide range grows by factors, so that small values stay in reach.
function stopsOf({ low, high, whole, even, value }) {
  const stops = new Set([low, high]);
  const add = (stop) => stop > low && stop < high && stops.add(stop);
  const wide = !even && high >= 50 * Math.max(low, whole ? 1 : 0.1);
  if (wide) {
    for (let power = whole ? 0 : -1; 10 ** power < high; power++) {
      for (let digits = 10; digits < 100; digits += digits < 20 ? 1 : digits < 50 ? 2 : 5) {
        const stop = Number(`${digits}e${power - 1}`);
        add(whole ? Math.round(stop) : stop);
      }
    }
  } else {
    const fine = 10 ** Math.floor(Math.log10((high - low) / 100));
    const step = whole ? Math.max(1, fine) : fine;
    for (let stop = Math.ceil(low / step) * step; stop < high; stop += step) {
      add(Number(stop.toPrecision(6)));
    }
  }
  add(value);
  return [...stops].sort((a, b) => a - b);
}

const Control = {
  props: ["control", "problem"],
  data: () => ({ typed: null }),
  computed: {
    stops() {
      return stopsOf(this.control);
    },
    text() {
      return this.typed === null ? String(this.control.value) : this.typed;
    },
    notch() {
      const number = Number(this.text);
      const found = this.stops.findIndex((stop) => stop >= (isNaN(number) ? this.control.value : number));
      return found < 0 ? this.stops.length - 1 : found;
    },
  },
  watch: {
    "control.value": "showAccepted",
    problem(problem) {
      if (!problem) this.showAccepted();
    },
  },
  methods: {
    showAccepted() {
      this.typed = null;
    },
    slide(event) {
      this.typed = String(this.stops[event.target.value]);
    },
    commit() {
      this.$emit("change", this.text);
    },
  },
  template: `
    <div class="noah-control" :class="{changed: control.changed}">
      <label v-if="control.kind === 'switch'" class="noah-check">
        <input type="checkbox" :checked="control.value" @change="$emit('change', $event.target.checked)">
        <span>{{ control.label }}</span>
      </label>
      <label v-else class="noah-named">
        <span><template v-for="word in control.label.split(/(?=[._])/)"><wbr>{{ word }}</template></span>
        <input type="text" :value="text" :aria-invalid="Boolean(problem)"
          @input="typed = $event.target.value" @change="commit">
      </label>
      <input v-if="control.kind === 'slider'" type="range" :max="stops.length - 1" :value="notch"
        :aria-label="control.label" :aria-valuetext="text" @input="slide" @change="commit">
      <p v-if="control.doc" class="noah-hint">{{ control.doc }}</p>
      <p v-if="problem" class="noah-problem" role="alert">{{ problem }}</p>
    </div>`,
};
