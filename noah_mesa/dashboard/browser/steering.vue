<template>
  <section v-show="helper" class="noah-steering noah-card" aria-label="Your helper">
    <template v-if="helper">
      <div class="noah-row">
        <b class="noah-grow">{{ home }}</b>
        <b :class="{'noah-badge': helper.turns_left !== null}">{{ weather }}</b>
      </div>
      <div class="noah-row">
        <span class="noah-grow noah-clipped" :title="helper.flock">Flock {{ helper.flock }}</span>
        <label class="noah-check">
          <input type="checkbox" :checked="helper.gathering" @change="tell('gather', $event.target.checked)"> Take and keep animals
        </label>
      </div>
      <p class="noah-hint noah-clipped">
        You are on cell {{ helper.at.join(", ") }}. {{ hint }}
        <template v-if="!repeats">This game does not repeat from its seed.</template>
      </p>
    </template>
  </section>
</template>

<script>
const part = combined(shared, {
  computed: {
    home() {
      const { home } = this.helper;
      return home ? `The Ark is ${thousands(Math.ceil(home.km))} km to the ${home.way}` : "You are on the Ark";
    },
    weather() {
      const left = this.helper.turns_left;
      if (left === null) return "Dry";
      return left ? `Rain: ${thousands(left)} ${left === 1 ? "turn" : "turns"} left` : "Flooded";
    },
    hint() {
      if (this.over) return "Press Reset for another game.";
      return this.playing ? "Steer with the mouse or the arrows." : "Play, and you walk toward the mouse.";
    },
  },
});
</script>
