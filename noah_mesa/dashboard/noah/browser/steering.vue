<template>
  <section v-show="helper" class="noah-steering noah-card" aria-label="Your helper">
    <template v-if="helper">
      <div class="noah-line">
        <b class="noah-grow noah-clipped">{{ home }}</b>
        <b v-if="!helper.hidden" :class="{'noah-badge': helper.turns_left !== null}">{{ weather }}</b>
      </div>
      <div class="noah-row">
        <button v-for="[course, order, label, key] in BUTTONS" :class="{'noah-primary': helper.course === course}" :disabled="over || !helper.course"
          :aria-pressed="String(helper.course === course)" :aria-keyshortcuts="key" @click="tell(order)">{{ label }} <kbd aria-hidden="true">{{ key }}</kbd></button>
        <label class="noah-check" title="Sent in every turn to those in sight. Leave it empty to be silent">Send byte
          <input type="text" inputmode="numeric" placeholder="0-255" v-model="byte" :aria-invalid="String(Boolean(helper.problem))"
            @input="tell('send', $event.target.value)" @keydown.enter="$event.target.blur()">
        </label>
        <label class="noah-check noah-end">
          <input type="checkbox" :checked="helper.gathering" @change="tell('gather', $event.target.checked)"> Take and keep animals
        </label>
      </div>
      <div class="noah-line">
        <span class="noah-grow noah-clipped" :title="helper.flock">Flock {{ helper.flock || "hidden" }}</span>
        <span class="noah-hears noah-clipped" :title="heard">Hears {{ heard }}</span>
      </div>
      <p v-if="helper.problem" class="noah-advice noah-problem" role="alert">{{ helper.problem }}</p>
      <p v-else class="noah-advice noah-hint">
        {{ hint }} {{ helper.hidden ? "" : `You ${helper.course ? "are" : "were"} on cell ${helper.at.join(", ")}.` }}
      </p>
    </template>
  </section>
</template>

<script>
import { combined, shared, thousands } from "../../browser/shared.js";
import { IS_TOUCH, bringIntoView } from "../../browser/touch.js";

export default combined(shared, {
  data: () => ({ byte: "" }),
  computed: {
    // The keys are those of map_steering.js.
    BUTTONS: () => [["stay", "stay", "Stay", "S"], ["home", "go_home", "Go home", "H"]],
    home() {
      const { home, hidden } = this.helper;
      if (hidden) return "Your helper is hidden in another person's eye";
      return home ? `The Ark is ${thousands(Math.ceil(home.km))} km to the ${home.way}` : "You are on the Ark";
    },
    weather() {
      const left = this.helper.turns_left;
      if (left === null) return "Dry";
      return left ? `Rain: ${thousands(left)} ${left === 1 ? "turn" : "turns"} left` : "Flooded";
    },
    heard() {
      if (this.helper.hidden) return "hidden";
      return this.helper.heard.map(([sender, byte]) => `${byte} from ${sender ? `#${sender}` : "Noah"}`).join(", ") || "nothing";
    },
    hint() {
      if (this.over) return "Press Reset for another game.";
      if (!this.helper.course) return "Looking back.";
      if (this.helper.course === "stay") return `You stay. ${IS_TOUCH ? "Tap the map" : "Click the map or press an arrow"} to set off.`;
      if (this.helper.course === "home") return this.playing ? "You walk home, and stay there." : "Play, and you walk home.";
      if (IS_TOUCH) return this.playing ? "Tap the map where you want to go." : "Play, and tap where you want to go.";
      return this.playing ? "Steer with the mouse or the arrows." : "Play, and you walk toward the mouse.";
    },
  },
  watch: {
    helper(now, before) {
      if (before) return;
      this.showByte();
      if (now) this.$nextTick(() => bringIntoView(this.$el));
    },
  },
  mounted() {
    this.showByte();
  },
  methods: {
    // Only as the panel opens: frames must not overwrite what is being typed.
    showByte() {
      this.byte = String(this.helper?.byte ?? "");
    },
  },
});
</script>
