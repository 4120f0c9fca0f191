<template>
  <section class="noah-transport noah-card" aria-label="Clock" @pointerdown="steadySlider">
    <div class="noah-row noah-buttons">
      <button ref="play" class="noah-primary" :disabled="clock.playing || clock.over" @click="ask('play')">
        <i class="mdi mdi-play" aria-hidden="true"></i> <span class="noah-caption">Play</span></button>
      <button ref="pause" :disabled="!clock.playing" @click="tell('pause')"><i class="mdi mdi-pause" aria-hidden="true"></i> <span class="noah-caption">Pause</span></button>
      <button :disabled="clock.over" @click="ask('step')"><i class="mdi mdi-step-forward" aria-hidden="true"></i> <span class="noah-caption">Step</span></button>
      <button :disabled="clock.over" @click="ask('run_to_end')"><i class="mdi mdi-skip-forward" aria-hidden="true"></i> <span class="noah-caption">Run to end</span></button>
      <button @click="ask('reset')"><i class="mdi mdi-restart" aria-hidden="true"></i> <span class="noah-caption">Reset</span></button>
      <div class="noah-speed">
        <span>Speed</span>
        <input type="range" aria-label="Speed" :max="speeds.length - 1" v-model.number="notch"
          :aria-valuetext="speeds[notch]" @input="tell('speed', Number($event.target.value))">
        <b>{{ speeds[notch] }}</b>
      </div>
    </div>
    <div class="noah-row noah-time">
      <span class="noah-turn">{{ clock.unit }} {{ clock.turn }}</span>
      <div class="noah-timeline" :style="shading">
        <input type="range" aria-label="Timeline" :max="clock.span" :value="held === null ? clock.turn : held"
          :aria-valuetext="`${clock.unit.toLowerCase()} ${clock.turn}`" @pointerdown="grab" @input="scrub" @keydown="nudge">
        <div class="noah-marks">
          <button v-for="[turn, words] in marks" :key="turn" :style="{left: share(turn)}" :disabled="turn > clock.reached"
            :title="`${turn}: ${words}`" :aria-label="`Go to the change at ${turn}: ${words}`" @click="ask('go_exactly_to', turn)"></button>
        </div>
        <div class="noah-timeline-words"><span v-for="words in clock.words">{{ words }}</span></div>
      </div>
    </div>
    <p v-for="notice in notices" class="noah-notice" role="status">{{ notice }}</p>
    <p v-if="slow" class="noah-notice" role="status">This is taking long. If the code is stuck, Reset stops it and shows where.</p>
    <pre v-for="failure in failures" class="noah-notice noah-alarm" role="alert">The game broke off. Mend the cause and press Reset.
{{ failure }}</pre>
  </section>
</template>

<script>
import { combined, shared } from "./shared.js";
import { steadySlider } from "./touch.js";

const SLOW_MILLISECONDS = 5000;

export default combined(shared, {
  data: () => ({ held: null, notch: 0, slow: false }),
  computed: {
    marks() {
      return this.clock.marks.filter(([turn]) => turn <= this.clock.span);
    },
    shading() {
      return { "--reached": this.share(this.clock.reached), "--rain-from": this.share(this.clock.shaded ?? this.clock.span) };
    },
  },
  watch: {
    "clock.number": "frameCame",
    "clock.speed"(speed) {
      this.notch = speed;
    },
    // A disabled button drops the keyboard's focus, so it goes over to the other one.
    "clock.playing"(playing) {
      const [from, to] = playing ? ["play", "pause"] : ["pause", "play"];
      if (document.activeElement === this.$refs[from]) this.$nextTick(() => this.$refs[to].focus());
    },
  },
  mounted() {
    this.notch = this.clock.speed;
    this.frameCame();
  },
  methods: {
    steadySlider,
    share(turn) {
      return `${(100 * turn) / this.clock.span}%`;
    },
    // For the orders that run a strategy, which may never answer.
    ask(...order) {
      this.tell(...order);
      this.expectFrame();
    },
    expectFrame() {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => (this.slow = true), SLOW_MILLISECONDS);
    },
    frameCame() {
      this.tell("confirm", this.clock.number);
      this.slow = false;
      clearTimeout(this.timer);
      if (this.clock.playing) this.expectFrame();
    },
    // Not until `change`, which never comes if the thumb ends where it began.
    grab() {
      this.held = this.clock.turn;
      const grip = new AbortController();
      const letGo = () => {
        this.held = null;
        grip.abort();
      };
      for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, letGo, { signal: grip.signal });
    },
    scrub(event) {
      const turn = Math.min(Number(event.target.value), this.clock.reached);
      event.target.value = turn;
      if (this.held !== null) this.held = turn;
      this.tell("go_to", turn);
    },
    // From the turn that is shown, which may lie a little before the thumb.
    nudge(event) {
      const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!way) return;
      event.preventDefault();
      this.tell("go_to", this.clock.turn + way);
    },
  },
});
</script>
