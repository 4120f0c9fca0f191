<template>
  <div class="noah-chart noah-card">
    <div ref="chart" data-figure="chart" role="img" aria-label="Species saved over time"></div>
  </div>
</template>

<script>
const part = combined(shared, charting, {
  watch: {
    games() {
      this.redraw();
    },
  },
  methods: {
    lineOf(game, column, name, index) {
      const last = game.progress[game.progress.length - 1];
      return {
        name,
        type: "line",
        step: "end",
        symbol: "none",
        z: 5 - index,
        color: this.palette[index],
        lineStyle: { type: DASHES[index], width: index ? 2 : 3 },
        data: [...game.progress.map((point) => [point[0], point[column]]), [game.turn, last[column]]],
      };
    },
    option(colours) {
      const [game] = this.games;
      const series =
        this.games.length === 1
          ? [this.lineOf(game, 1, "saved: a pair", 0), this.lineOf(game, 2, "at least one aboard", 1)]
          : this.games.map((one, i) => this.lineOf(one, 1, `${i ? "right" : "left"}: ${one.strategy}`, i));
      series[0].markArea = {
        silent: true,
        itemStyle: { color: colours.rain, opacity: 0.22 },
        label: { position: "insideBottom", color: colours.ink, opacity: 1 },
        data: [[{ name: "rain", xAxis: game.rain }, { xAxis: game.turns }]],
      };
      const upTo = (max) => {
        // The last round number gives way to the maximum, where they would touch.
        const formatter = (value) => (value < max && value > 0.86 * max ? "" : thousands(value));
        return { min: 0, max, minInterval: 1, splitNumber: 4, axisLabel: { color: colours.faint, formatter } };
      };
      return {
        series,
        grid: { left: 46, right: 22, top: 30, bottom: 38 },
        legend: { selectedMode: false, textStyle: { color: colours.ink }, itemStyle: { opacity: 0 } },
        xAxis: axisOf("turn", colours, { ...upTo(game.turns), nameGap: 22 }),
        yAxis: axisOf(this.games.length === 1 ? "species" : "species saved", colours, { ...upTo(game.species), nameGap: 30 }),
      };
    },
  },
});
</script>
