// One control of the set-up panel, as choose/controls.py describes it.

// Where a slider stops. A wide range grows by factors, so that small values stay in reach.
function stopsOf({ low, high, whole, even, step, value }) {
  const stops = new Set([low, high]);
  const add = (stop) => stop > low && stop < high && stops.add(stop);
  const wide = !even && high >= 50 * Math.max(low, whole ? 1 : 0.1);
  if (step > 0 && (high - low) / step <= 1000) {
    for (let i = 1; low + i * step < high; i++) add(Number((low + i * step).toPrecision(10)));
  } else if (wide) {
    for (let power = whole ? 0 : -1; 10 ** power < high; power++) {
      for (let digits = 10; digits < 100; digits += digits < 20 ? 1 : digits < 50 ? 2 : 5) {
        const stop = Number(`${digits}e${power - 1}`);
        add(whole ? Math.round(stop) : stop);
      }
    }
  } else {
    const fine = 10 ** Math.floor(Math.log10((high - low) / 100));
    const gap = whole ? Math.max(1, fine) : fine;
    for (let stop = Math.ceil(low / gap) * gap; stop < high; stop += gap) {
      add(Number(stop.toPrecision(6)));
    }
  }
  add(value);
  return [...stops].sort((a, b) => a - b);
}

// What was typed stays in a field until Python has answered that very change. Python keeps
// one that it has `refused`, so that a reload shows it too.
// `send(value)` returns the change's number, and `answered` is the last that Python has seen.
const typing = {
  props: ["send", "answered", "problem", "refused"],
  data: () => ({ typed: null, sent: 0, editing: false }),
  watch: { answered: "showAnswer" },
  methods: {
    showAnswer() {
      if (!this.editing && this.answered >= this.sent) this.typed = null;
    },
    edit(value) {
      Object.assign(this, { typed: value, editing: true });
    },
    commit() {
      if (this.editing) Object.assign(this, { editing: false, sent: this.send(this.typed) });
    },
  },
};

export const Cell = {
  mixins: [typing],
  props: ["value"],
  computed: {
    shown() {
      return this.typed ?? this.refused ?? this.value;
    },
  },
  template: `<input type="text" :value="shown" :aria-invalid="Boolean(problem)"
    @input="edit($event.target.value)" @change="commit" @blur="commit">`,
};

export const Control = {
  mixins: [typing],
  props: ["control", "waits", "answer"],
  data: () => ({ from: null }), // the value that a slider had when it was taken hold of
  computed: {
    shown() {
      return this.typed ?? this.refused ?? this.control.value;
    },
    picked() {
      return this.shown.split("+").filter((one) => this.control.options.includes(one));
    },
    stops() {
      return stopsOf({ ...this.control, value: this.from === null ? this.number : this.from });
    },
    number() {
      return isNaN(Number(this.shown)) ? this.control.value : Number(this.shown);
    },
    notch() {
      const found = this.stops.findIndex((stop) => stop >= this.number);
      return found < 0 ? this.stops.length - 1 : found;
    },
  },
  methods: {
    slide(event) {
      if (this.from === null) this.from = this.number;
      this.edit(String(this.stops[event.target.value]));
    },
    release() {
      this.from = null;
      this.commit();
    },
    tick(event) {
      this.edit(event.target.checked);
      this.commit();
    },
    pick(option, { target }) {
      const others = this.picked.filter((one) => one !== option);
      this.edit((target.checked ? [...others, option] : others).join("+"));
      this.commit();
    },
  },
  template: `
    <div class="noah-control" :class="{changed: control.changed}">
      <label v-if="control.kind === 'switch'" class="noah-check">
        <input type="checkbox" :checked="shown" @change="tick">
        <span>{{ control.label }}</span>
      </label>
      <fieldset v-else-if="control.kind === 'picks'" class="noah-picks">
        <legend>{{ control.label }}</legend>
        <label v-for="option in control.options" :key="option" class="noah-check" :title="option">
          <input type="checkbox" :checked="picked.includes(option)" @change="pick(option, $event)">
          <span class="noah-clipped">{{ option }}</span>
        </label>
      </fieldset>
      <label v-else-if="control.kind === 'choice'" class="noah-named">
        <span>{{ control.label }}</span>
        <select :aria-label="control.label" @change="edit($event.target.value); commit()">
          <option v-for="(name, value) in control.options" :key="value" :value="value" :selected="value === shown">{{ name }}</option>
        </select>
      </label>
      <label v-else class="noah-named">
        <span><template v-for="word in control.label.split(/(?=[._])/)"><wbr>{{ word }}</template></span>
        <i v-if="waits" class="mdi mdi-restart noah-waits" title="This waits for Reset" aria-hidden="true"></i>
        <input type="text" :value="shown" :aria-invalid="Boolean(problem)"
          @input="edit($event.target.value)" @change="commit" @blur="commit">
      </label>
      <input v-if="control.kind === 'slider'" type="range" :max="stops.length - 1" :value="notch"
        :aria-label="control.label" :aria-valuetext="String(shown)" @input="slide" @change="commit"
        @pointerup="release" @blur="release">
      <p v-if="control.doc" class="noah-hint">{{ control.doc }}</p>
      <p v-if="problem" class="noah-problem" role="alert">{{ problem }}</p>
      <p v-else-if="answer" class="noah-answer" :class="{'noah-problem': answer.is_refusal}" role="status">{{ answer.words }}</p>
    </div>`,
};
