// The live curve under the sliders, as curve/means.py describes it.

import { thousands } from "./shared.js";

const [WIDTH, HEIGHT, TOP, RIGHT, BOTTOM] = [232, 104, 6, 10, 17];
const LETTER = 6; // about how wide a digit is

const exact = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 }).format;
const rounded = (number) => (Math.abs(number) < 1 ? String(Number(number.toPrecision(3))) : thousands(Number(number.toPrecision(4))));
const scale = (low, high, from, to) => (value) => (high > low ? from + ((value - low) / (high - low)) * (to - from) : (from + to) / 2);

// Two to five round numbers between `low` and `high`.
function ticksFor(low, high) {
  if (low === high) return [Number(low.toPrecision(4))];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 2));
  const step = [5, 2].map((factor) => factor * decade).find((one) => one <= (high - low) / 2) ?? decade;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step + 0); // never -0
}

export const Curve = {
  props: ["curve", "tell"],
  computed: {
    picture() {
      return { points: [], gaps: [], values: [], outcomes: {}, ...this.curve.picture };
    },
    isOpen() {
      return this.curve.on && !this.curve.hidden && this.picture.label !== undefined;
    },
    banded() {
      return this.picture.points.filter((point) => point.low !== null);
    },
    span() {
      const all = [...this.picture.points.map((point) => point.mean), ...this.banded.flatMap((point) => [point.low, point.high])];
      const [low, high] = [Math.min(...all), Math.max(...all)];
      return high - low > 1e-6 * Math.abs(high) ? [low, high] : [low, low]; // rounding is no slope
    },
    levels() {
      return this.picture.points.length ? ticksFor(...this.span) : [];
    },
    box() {
      const left = 8 + LETTER * Math.max(3, ...this.levels.map((level) => exact(level).length));
      return { left, right: WIDTH - RIGHT, top: TOP, bottom: HEIGHT - BOTTOM, view: `0 0 ${WIDTH} ${HEIGHT}` };
    },
    x() {
      const values = [...this.picture.values, this.picture.value];
      return scale(Math.min(...values), Math.max(...values), this.box.left, this.box.right);
    },
    y() {
      return scale(...this.span, this.box.bottom, this.box.top);
    },
    // The line and its band break off at a value that has no mean.
    stretches() {
      const { points, gaps } = this.picture;
      return [...gaps, Infinity].map((end, i) => {
        const own = points.filter(({ at }) => at < end && !(at < gaps[i - 1]));
        const banded = own.filter((point) => point.low !== null);
        return { line: this.path(own, "mean"), band: `${this.path(banded, "high")} ${this.path(banded.reverse(), "low")}` };
      });
    },
    // The slider's own value first, then the ends, and of the others those that have room.
    marks() {
      const { value, values } = this.picture;
      const marks = [];
      for (const at of values.length ? [value, values[0], values.at(-1), ...values] : [value]) {
        const half = (LETTER * exact(at).length) / 2;
        const x = Math.min(this.x(at), WIDTH - half);
        if (marks.every((mark) => Math.abs(mark.x - x) > mark.half + half + 4)) marks.push({ at, x, half });
      }
      return marks;
    },
    reading() {
      const here = !this.picture.is_stale && this.picture.points.find((point) => point.at === this.picture.value);
      const isComing = this.picture.busy && !this.picture.gaps.includes(this.picture.value);
      return here ? this.wordsOf(here) : `At ${exact(this.picture.value)}: ${isComing ? "playing…" : "no mean to draw"}`;
    },
    progress() {
      const { seeds, most_seeds: most, busy, is_stale: isStale, points } = this.picture;
      if (isStale || !points.length) return "";
      return busy && seeds < most ? `${seeds} of ${most} seeds…` : `${seeds} ${seeds === 1 ? "seed" : "seeds"}${busy ? "…" : ""}`;
    },
    description() {
      const { outcomes, outcome, label, points } = this.picture;
      return [`Mean ${outcomes[outcome] || "outcome"} by ${label}`, ...points.map(this.wordsOf)].join(". ");
    },
  },
  watch: {
    // As it opens it takes room from the controls, and must not cover the one that is in use.
    isOpen() {
      const used = document.activeElement;
      if (this.$el.parentNode.contains(used)) this.$nextTick(() => used.scrollIntoView({ block: "nearest" }));
    },
  },
  methods: {
    exact,
    path(points, end) {
      return points.map((point) => `${this.x(point.at)},${this.y(point[end])}`).join(" ");
    },
    wordsOf({ at, mean, low, high }) {
      return `At ${exact(at)}: ${rounded(mean)}${low === null ? "" : ` (${rounded(low)} to ${rounded(high)})`}`;
    },
  },
  template: `
    <section class="noah-curve" aria-label="Live curve" :aria-busy="String(Boolean(isOpen && picture.busy))">
      <div class="noah-row">
        <label class="noah-check" title="Plays games in the background, around the slider that you moved last">
          <input type="checkbox" :checked="curve.on" @change="tell('curve', $event.target.checked)">
          <b>Live curve</b>
        </label>
        <small v-if="isOpen" class="noah-end">{{ progress }}</small>
        <small v-else-if="curve.on" class="noah-end">{{ curve.hidden ? "hidden in this view" : "move a slider" }}</small>
      </div>
      <template v-if="isOpen && picture.value !== undefined">
        <div class="noah-row noah-curve-title">
          <select v-if="picture.outcome" aria-label="Outcome of the curve" :value="picture.outcome" @change="tell('outcome', $event.target.value)">
            <option v-for="(words, name) in picture.outcomes" :key="name" :value="name">{{ words }}</option>
          </select>
          <span class="noah-grow noah-clipped" :title="picture.label">by {{ picture.label }}</span>
        </div>
        <svg :viewBox="box.view" role="img" :aria-label="description" :class="{stale: picture.is_stale}">
          <g v-for="level in levels" :key="level">
            <line class="level" :x1="box.left" :x2="box.right" :y1="y(level)" :y2="y(level)"></line>
            <text :x="box.left - 6" :y="y(level) + 3.5" text-anchor="end">{{ exact(level) }}</text>
          </g>
          <polygon v-for="(stretch, i) in stretches" :key="'band' + i" class="band" :points="stretch.band"></polygon>
          <line class="here" :x1="x(picture.value)" :x2="x(picture.value)" :y1="box.top - 4" :y2="box.bottom + 4"></line>
          <polyline v-for="(stretch, i) in stretches" :key="'line' + i" class="mean" :points="stretch.line"></polyline>
          <circle v-for="point in picture.points" :key="'at' + point.at" :class="{here: point.at === picture.value}"
            :cx="x(point.at)" :cy="y(point.mean)" :r="point.at === picture.value ? 4 : 2.5"><title>{{ wordsOf(point) }}</title></circle>
          <text v-for="mark in marks" :key="'mark' + mark.at" :class="{here: mark.at === picture.value}"
            :x="mark.x" :y="box.bottom + 15" text-anchor="middle">{{ exact(mark.at) }}</text>
        </svg>
        <p class="noah-hint noah-clipped" title="The mean over the seeds, with its 95% confidence interval, which is also the band">{{ reading }}</p>
        <p v-if="picture.remarks" class="noah-hint" role="note">{{ picture.remarks }}</p>
        <p v-if="picture.remark" class="noah-hint">{{ picture.remark }}</p>
      </template>
      <p v-if="isOpen && picture.problem" class="noah-problem" aria-live="polite">{{ picture.problem }}</p>
    </section>`,
};
