<template>
  <header class="noah-header">
    <h1 class="noah-clipped" :title="title">{{ title }}</h1>
    <nav aria-label="Views">
      <button v-for="name in views" :aria-current="name === view ? 'page' : null" @click="tell('show', name)">
        {{ name[0].toUpperCase() + name.slice(1) }}
      </button>
    </nav>
    <span v-if="illegal" class="noah-badge noah-alarm">{{ illegal }}</span>
    <span v-if="changes" class="noah-badge noah-changes">{{ changes }}</span>
    <span v-else class="noah-about">{{ about }}</span>
    <span class="noah-grow"></span>
    <component :is="Help" :blocks="help"></component>
    <button aria-label="Dark theme" title="Light or dark" :aria-pressed="String(dark)" @click="switchTheme">
      <i class="mdi mdi-theme-light-dark" aria-hidden="true"></i>
    </button>
    <p v-for="(notice, name) in notices" class="noah-notice noah-wide" :class="{'noah-alarm': name !== 'watching'}" role="alert">
      <span class="noah-grow">{{ notice }}</span>
      <button v-if="name === 'text'" @click="tell('accept')">Use this text</button>
      <button v-if="name === 'edits'" @click="tell('accept')">Make these changes</button>
      <button @click="tell('dismiss', name)">Dismiss</button>
    </p>
  </header>
</template>

<script>
import { Help } from "./help.js";
import { combined, shared } from "./shared.js";

const THEME = "noah-theme";

// A browser may refuse a page its storage.
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export default combined(shared, {
  computed: {
    Help: () => Help,
  },
  watch: { query: "showInAddressBar" },
  mounted() {
    // Solara's own "auto" theme gives a blank page.
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    if (window.solara && (storage()?.getItem(THEME) ?? usual) === "dark") this.$vuetify.theme.dark = true;
    addEventListener("beforeunload", () => (this.isLeaving = true));
    this.showInAddressBar();
  },
  methods: {
    switchTheme() {
      this.$vuetify.theme.dark = !this.dark;
      storage()?.setItem(THEME, this.dark ? "dark" : "light");
    },
    showInAddressBar() {
      if (!this.query) return;
      history.replaceState(history.state, "", `?${this.query}`);
      // A reload takes its address a moment before this page learns that it is leaving.
      setTimeout((query) => this.isLeaving || this.tell("addressed", query), 300, this.query);
    },
  },
});
</script>
