<template>
  <section v-show="buttons.length || moments.length || others.length || words" class="noah-change-card noah-card" aria-label="Changes" @pointerenter="expectQuestion">
    <div v-if="buttons.length" class="noah-row noah-wrapped">
      <div v-for="button in buttons" :key="button.name" class="noah-press" role="group" :aria-label="button.label">
        <button :class="{'noah-primary': aim === button.name}" :aria-pressed="button.on ? String(aim === button.name) : null" :title="button.about" @click="press(button)">
          <i v-if="button.on" class="mdi mdi-crosshairs" aria-hidden="true"></i> {{ button.label }}</button>
        <template v-for="one in button.arguments">
          <select v-if="one.options || one.kind === 'switch'" :key="one.name" :aria-label="one.label" :title="titleOf(one)" :value="textOf(button, one)" @change="type(button, one, $event)">
            <option v-for="(name, value) in one.options || {true: `${one.label}: yes`, false: `${one.label}: no`}" :value="value">{{ name }}</option>
          </select>
          <label v-else :key="one.name" :title="titleOf(one)"><small>{{ one.label }}</small>
            <input type="text" :value="textOf(button, one)" @change="type(button, one, $event)"></label>
        </template>
      </div>
    </div>
    <p v-if="words" :class="answer && answer.is_refusal ? 'noah-problem' : 'noah-hint'" role="status">{{ words }}</p>
    <p v-for="notice in notices" class="noah-hint">{{ notice }}</p>
    <div v-if="moments.length && !compares" class="noah-row">
      <select v-model="moment" class="noah-grow" aria-label="Change">
        <option v-for="[step, what] in moments" :value="step">{{ step }}: {{ what }}</option>
      </select>
      <button @click="tell('measure', moment)">What did this change do?</button>
    </div>
    <div v-if="others.length" class="noah-row">
      <select v-model="other" class="noah-grow" aria-label="Other future" @change="beside && tell('beside', other)">
        <option v-for="[key, what] in others" :value="key">{{ what }}</option>
      </select>
      <button v-if="!compares" :class="{'noah-primary': beside}" :aria-pressed="String(Boolean(beside))" @click="tell('beside', beside ? null : other)">Side by side</button>
      <button title="Go on in that future. This one is kept" @click="tell('switch', other)">Switch</button>
    </div>
  </section>
</template>

<script>
import { combined, shared } from "./shared.js";

export default combined(shared, {
  data: () => ({ typed: {}, moment: null, other: null, expected: false }),
  computed: {
    words() {
      const aimed = this.buttons.find(({ name }) => name === this.aim);
      const advice = aimed && `Click ${aimed.on === "agent" ? "an" : "a"} ${aimed.on.toLowerCase()} on the map. Press the button again to stop.`;
      return this.answer?.words || advice || "";
    },
  },
  mounted() {
    // By their text, since a list that is sent again is another object.
    this.$watch(() => String(this.moments), () => (this.moment = this.moments.at(-1)?.[0]), { immediate: true });
    this.$watch(() => `${this.others} ${this.beside}`, () => (this.other = this.beside ?? this.others[0]?.[0]), { immediate: true });
  },
  methods: {
    titleOf: ({ label, doc }) => (doc ? `${label}: ${doc}` : label),
    textOf(button, argument) {
      return this.typed[`${button.name} ${argument.name}`] ?? String(argument.value);
    },
    type(button, argument, { target }) {
      this.$set(this.typed, `${button.name} ${argument.name}`, target.value);
      if (this.aim === button.name) this.press(button); // so that the next click has the new value
    },
    press(button) {
      this.tell("press", button.name, Object.fromEntries(button.arguments.map((one) => [one.name, this.textOf(button, one)])));
    },
    // The workers need a second or two to start.
    expectQuestion() {
      if (!this.expected) this.tell("warm_up");
      this.expected = true;
    },
  },
});
</script>
