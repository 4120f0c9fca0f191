<template>
  <section class="noah-share noah-row" aria-label="Downloads">
    <select v-model="table" aria-label="Table"><option v-for="name in tables">{{ name }}</option></select>
    <button @click="tell('table', table)"><i class="mdi mdi-download" aria-hidden="true"></i> Download CSV</button>
    <button v-if="results" title="Every run that this tab has played" @click="tell('results')">
      <i class="mdi mdi-download" aria-hidden="true"></i> Download results file</button>
    <button @click="open"><i class="mdi mdi-code-tags" aria-hidden="true"></i> Code, figures</button>
    <dialog ref="dialog" aria-label="Code and figures" @close="isOpen = false">
      <h2>Repeat what is on the screen</h2>
      <p v-if="is_steered" class="noah-notice">These give the game as it would have gone with nobody steering. To repeat it as you have
        played it, download game.zip, unpack it, and give its folder to "noah run".</p>
      <div v-for="(text, title) in texts" :key="title">
        <div class="noah-row">
          <h3 class="noah-grow">{{ title }}</h3>
          <button :aria-label="`Copy: ${title}`" @click="copy(title, $event)">{{ copied === title ? "Copied" : "Copy" }}</button>
        </div>
        <pre tabindex="0" :aria-label="title">{{ text }}</pre>
      </div>
      <h3>Download</h3>
      <div class="noah-row">
        <button v-if="game" @click="tell('scenario')">scenario.json</button>
        <button v-if="is_steered" @click="tell('archive')">game.zip</button>
        <button v-for="name in figures" @click="saveFigure(name)">{{ name }}.png</button>
        <form method="dialog" class="noah-end"><button class="noah-primary">Close</button></form>
      </div>
      <p v-if="refusal" class="noah-problem" role="alert">{{ refusal }}</p>
    </dialog>
  </section>
</template>

<script>
import { combined, shared } from "./shared.js";

function saveAs(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

export default combined(shared, {
  data: () => ({ table: "", figures: [], link: "", copied: "", refusal: "", isOpen: false }),
  computed: {
    texts() {
      if (!this.isOpen) return {};
      return { Python: this.recipe.python, "Command line": this.recipe.command, ...(this.link && { Link: this.link }) };
    },
  },
  watch: { tables: "chooseTable" },
  mounted() {
    this.chooseTable();
  },
  methods: {
    chooseTable() {
      if (!this.tables.includes(this.table)) this.table = this.tables[0];
    },
    // By name. Compare has two maps.
    canvases() {
      const found = {};
      for (const canvas of this.$el.closest(".noah-view").querySelectorAll("[data-figure] canvas")) {
        const name = canvas.closest("[data-figure]").dataset.figure;
        found[name in found ? `${name}-2` : name] = canvas;
      }
      return found;
    },
    open() {
      this.figures = Object.keys(this.canvases());
      this.link = this.game && this.$el.closest(".noah-alone") ? location.href : "";
      this.copied = this.refusal = "";
      this.isOpen = true;
      this.$refs.dialog.showModal();
    },
    // Python calls it with the file that an order returns.
    jupyter_save(name, buffers) {
      saveAs(name, new Blob(buffers));
    },
    jupyter_refuse(words) {
      this.refusal = words;
    },
    saveFigure(name) {
      this.canvases()[name].toBlob((blob) => saveAs(`${name}.png`, blob));
    },
    async copy(title, event) {
      // Where the browser keeps its clipboard from us, the text is at least selected.
      getSelection().selectAllChildren(event.target.parentNode.nextElementSibling);
      if (!navigator.clipboard) return;
      await navigator.clipboard.writeText(this.texts[title]);
      this.copied = title;
    },
  },
});
</script>
