// What every part of the page has: its colours, and its way to tell Python.

// After Okabe and Ito's palette, which suits colour-blind readers. Lighter for a dark ground.
const PALETTES = {
  light: ["#0072B2", "#D55E00", "#009E73", "#B85C94", "#B87A00", "#3D9BD1", "#33383F", "#7B4FC9"],
  dark: ["#5CB3F0", "#FF8A3D", "#2FD1A3", "#E89BC6", "#F0C030", "#B7E2FA", "#FFFFFF", "#A98BF5"],
};

export const HEAT = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"]; // viridis

export const thousands = new Intl.NumberFormat("en").format;

// As Vue's `mixins`, which ipyvue does not pass on.
export function combined(...pieces) {
  const each = (key) => pieces.map((piece) => piece[key]).filter(Boolean);
  const merged = (key) => Object.assign({}, ...each(key));
  const inTurn = (key) =>
    function () {
      each(key).forEach((hook) => hook.call(this));
    };
  return {
    data: () => Object.assign({}, ...each("data").map((data) => data())),
    computed: merged("computed"),
    methods: merged("methods"),
    watch: merged("watch"),
    mounted: inTurn("mounted"),
    beforeDestroy: inTurn("beforeDestroy"),
  };
}

export const shared = {
  computed: {
    dark() {
      return Boolean(this.$vuetify && this.$vuetify.theme.dark);
    },
    palette() {
      return PALETTES[this.dark ? "dark" : "light"];
    },
  },
  methods: {
    thousands,
    // Calls one of the `orders` that Python gave this part.
    tell(...words) {
      this.order(words);
    },
    // A canvas cannot use the variables of theme.css by itself.
    themeColours(...names) {
      const style = getComputedStyle(this.$el);
      return Object.fromEntries(names.map((n) => [n, style.getPropertyValue(`--${n}`).trim()]));
    },
  },
};
