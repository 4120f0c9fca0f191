<template>
  <header class="noah-header">
    <h1>Noah's helpers</h1>
    <nav aria-label="Views">
      <button v-for="name in views" :aria-current="name === view ? 'page' : null" @click="tell('show', name)">
        {{ name[0].toUpperCase() + name.slice(1) }}
      </button>
    </nav>
    <span v-if="illegal" class="noah-badge noah-alarm">{{ illegal }}</span>
    <span v-if="changes" class="noah-badge" :title="changes">Not the standard rules: {{ changes }}</span>
    <span v-else class="noah-about">
      Bring a male and a female of each species to the Ark, and get every helper home before the flood.
    </span>
    <span class="noah-grow"></span>
    <button @click="$refs.help.showModal()"><i class="mdi mdi-help-circle-outline" aria-hidden="true"></i> How it works</button>
    <button aria-label="Dark theme" title="Light or dark" :aria-pressed="String(dark)" @click="$vuetify.theme.dark = !dark">
      <i class="mdi mdi-theme-light-dark" aria-hidden="true"></i>
    </button>
    <p v-for="(notice, name) in notices" class="noah-notice noah-alarm noah-wide" role="alert">
      <span>{{ notice }}</span>
      <button @click="tell('dismiss', name)">Dismiss</button>
    </p>
    <dialog ref="help" aria-label="How it works">
      <h2>How it works</h2>
      <ol>
        <li>Helpers set out from the Ark to find animals. Each sees {{ rules.sight }} km, and can lead {{ rules.flock }} at once.</li>
        <li>A species scores <b>100</b> with a male and a female aboard, and <b>1</b> with only one. Genders show only from close by.</li>
        <li>Helpers cannot talk. They may send one byte a turn to those in sight.</li>
        <li>Nobody knows when the flood comes, but it rains for the last {{ thousands(rules.warning) }} turns.
          If the flood catches a single helper away from the Ark, the score is <b>0</b>.</li>
      </ol>
      <p><b>Watch</b> one game, <b>compare</b> two strategies in one world, or <b>explore</b> how a parameter changes the score.</p>
      <p>On the map: drag, scroll and click. With the keyboard: arrows pan, + and − zoom, 0 shows it all,
        Enter inspects what is nearest to the middle, and Escape lets go.</p>
      <form method="dialog"><button class="noah-primary">Close</button></form>
    </dialog>
  </header>
</template>

<script>
const part = combined(shared, {
  computed: {
    changes() {
      // What is switched on comes first, since a long list is cut short.
      const rules = Object.entries(this.changed).sort(([, a], [, b]) => (b === true) - (a === true));
      return rules.map(([name, value]) => `${name} = ${value}`).join(", ");
    },
  },
  mounted() {
    // Solara's own "auto" theme gives a blank page.
    if (window.solara && matchMedia("(prefers-color-scheme: dark)").matches) this.$vuetify.theme.dark = true;
    this.$watch("query", (query) => query && history.replaceState(history.state, "", `?${query}`), { immediate: true });
  },
});
</script>
