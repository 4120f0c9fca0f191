// An ECharts chart in `$refs.chart`, of the part's `option(colours)`. ECharts comes with Solara.
// If the part has `pointClicked(data)`, that gets the clicks.

function loadScript(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function loadECharts() {
  const jupyter = document.getElementById("jupyter-config-data");
  const base = jupyter ? JSON.parse(jupyter.textContent).baseUrl : document.body.dataset.baseUrl || "/";
  const files = window.solara ? window.solara.cdn : `${base}_solara/cdn`;
  if (!window.requirejs) await loadScript(`${files}/requirejs@2.3.6/require.js`);
  return new Promise((done, fail) => requirejs([`${files}/echarts@5.4.0/dist/echarts.min.js`], done, fail));
}

export const DASHES = ["solid", "dashed", "dotted"];

export function axisOf(name, { ink, faint, line }, more) {
  return {
    type: "value",
    name,
    nameLocation: "middle",
    nameGap: 26,
    nameTextStyle: { color: ink },
    axisLabel: { color: faint, hideOverlap: true },
    axisLine: { lineStyle: { color: faint } },
    splitLine: { lineStyle: { color: line } },
    ...more,
  };
}

// For a series: a line at each moment at which the run is changed. Only a few have room for words.
export function markLineOf(marks, { gold, ink }) {
  const label = { position: "insideEndBottom", color: ink, fontSize: 11, width: 84, overflow: "truncate" };
  return {
    silent: true,
    symbol: "none",
    lineStyle: { color: gold, type: "solid", width: 1.5 },
    data: marks.map(([xAxis, words]) => ({ xAxis, label: { ...label, show: marks.length <= 3, formatter: () => words } })),
  };
}

export const charting = {
  watch: {
    dark() {
      requestAnimationFrame(this.redraw); // once the page has its new colours
    },
  },
  async mounted() {
    const echarts = await loadECharts();
    if (!this.$refs.chart) return; // the view was left meanwhile
    this.chart = echarts.init(this.$refs.chart, null, { devicePixelRatio: Math.max(2, devicePixelRatio) });
    if (this.pointClicked) this.chart.on("click", ({ data }) => this.pointClicked(data));
    this.observer = new ResizeObserver(() => this.chart.resize());
    this.observer.observe(this.$refs.chart);
    this.redraw();
  },
  beforeDestroy() {
    if (!this.chart) return;
    this.observer.disconnect();
    this.chart.dispose();
    this.chart = null;
  },
  methods: {
    redraw() {
      if (!this.chart) return;
      const colours = this.themeColours("ink", "faint", "line", "card", "rain", "gold");
      const common = {
        animation: false,
        backgroundColor: colours.card,
        textStyle: { fontFamily: "Roboto, sans-serif" },
      };
      this.chart.setOption({ ...common, ...this.option(colours) }, true);
    },
  },
};
