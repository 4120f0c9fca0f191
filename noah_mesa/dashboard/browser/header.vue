<template>
  <header class="noah-header">
    <h1>Noah's helpers</h1>
    <nav aria-label="Views">
      <button v-for="name in views" :aria-current="name === view ? 'page' : null" @click="tell('show', name)">
        {{ name[0].toUpperCase() + name.slice(1) }}
      </button>
    </nav>
    <span v-if="illegal" class="noah-badge noah-alarm">{{ illegal }}</span>
    <span v-if="changes" class="noah-badge noah-changes">Not the standard rules: {{ changes }}</span>
    <span v-else class="noah-about">
      Bring a male and a female of each species to the Ark, and get every helper home before the flood.
    </span>
    <span class="noah-grow"></span>
    <component :is="Help" :rules="rules"></component>
    <button aria-label="Dark theme" title="Light or dark" :aria-pressed="String(dark)" @click="$vuetify.theme.dark = !dark">
      <i class="mdi mdi-theme-light-dark" aria-hidden="true"></i>
    </button>
    <p v-for="(notice, name) in notices" class="noah-notice noah-alarm noah-wide" role="alert">
      <span>{{ notice }}</span>
      <button @click="tell('dismiss', name)">Dismiss</button>
    </p>
  </header>
</template>

<script>
const part = combined(shared, {
  computed: {
    Help: () => Help,
    changes() {
      // What is switched on comes first, since it changes the game most.
      const rules = Object.entries(this.changed).sort(([, a], [, b]) => (b === true) - (a === true));
      return rules.map(([name, value]) => `${name} = ${value}`).join(", ");
    },
  },
  watch: { query: "showInAddressBar" },
  mounted() {
    // Solara's own "auto" theme gives a blank page.
    if (window.solara && matchMedia("(prefers-color-scheme: dark)").matches) this.$vuetify.theme.dark = true;
    this.showInAddressBar();
  },
  methods: {
    showInAddressBar() {
      if (this.query) history.replaceState(history.state, "", `?${this.query}`);
    },
  },
});
</script>
