import js from "@eslint/js";
import vue from "eslint-plugin-vue";
import globals from "globals";

export default [
  js.configs.recommended,
  ...vue.configs["flat/vue2-essential"],
  {
    languageOptions: { globals: { ...globals.browser, requirejs: "readonly" } },
    // A part is named by its file. Only the rows that keep a state of their own have a key.
    rules: { "vue/multi-word-component-names": "off", "vue/require-v-for-key": "off" },
  },
];
