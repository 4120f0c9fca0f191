// A chart takes a file of observed data, by a drop or by its button, and draws them as dots.

import { sendFile } from "./upload.js";

const MOST_BYTES = 10_000_000; // Python has a lower limit, and says which

export const dotsOf = (name, data, color) => ({ name, data, type: "scatter", symbolSize: 7, z: 9, itemStyle: { color, opacity: 0.75, borderColor: "#1b1f24" } });

const DataButton = {
  props: ["take"],
  methods: {
    async chosen({ target }) {
      await this.take(target.files[0]);
      target.value = ""; // so that the same file, once mended, can be chosen again
    },
  },
  template: `
    <span class="noah-add-data">
      <button aria-label="Show observed data" title="Show observed data: drop a CSV or Excel file here, or choose one" @click="$refs.file.click()">
        <i class="mdi mdi-scatter-plot" aria-hidden="true"></i></button>
      <input ref="file" type="file" hidden accept=".csv,.tsv,.txt,.xlsx" @change="chosen">
    </span>`,
};

export const dropping = {
  computed: { DataButton: () => DataButton },
  methods: {
    take(file) {
      return sendFile(this, "observe", file, MOST_BYTES);
    },
  },
};
