// The ECharts options of a sweep, from what explore/points.py gives.

import { DASHES, axisOf } from "./chart.js";
import { HEAT, thousands } from "./shared.js";

// Five, against eight colours and three dashes, so that no two strategies look alike.
const SYMBOLS = ["circle", "rect", "diamond", "triangle", "pin"];

export const spelled = (value) => (value === null ? "n/a" : String(value));
const rounded = (value) => thousands(Number(Number(value).toPrecision(4)));
export const reading = (point) => (point.value === null ? point.instead : rounded(point.value));
const distinct = (values) => [...new Set(values)];
// Numbers first, and then words such as "mixed".
const inOrder = (a, b) => (typeof b === "number") - (typeof a === "number") || (a > b) - (a < b);
const placesOn = (means, axis) => distinct(means.map((mean) => mean.at[axis])).sort(inOrder);

// Drawn on the canvas and not as HTML, so that a strategy's name stays text.
const TOOLTIP = { renderMode: "richText", confine: true, formatter: ({ data }) => data.words || "" };

function wordsOf(mean) {
  const interval = mean.low === null ? "" : ` (${rounded(mean.low)} to ${rounded(mean.high)})`;
  const runs = `${mean.runs} ${mean.runs === 1 ? "run" : "runs"}${mean.failures ? ` (${mean.failures} failed)` : ""}`;
  return `${mean.strategy}: ${reading(mean)}${interval}\nmean of ${runs}; click to list them`;
}

export function curvesOption({ axes, means, runs, outcome }, colours, palette) {
  const onlyStrategies = !axes.length;
  const places = onlyStrategies
    ? distinct(means.map((m) => m.strategy))
    : placesOn(means, 0).filter((x) => x !== null);
  const numeric = places.every((place) => typeof place === "number");
  const xOf = (place) => (numeric ? place : spelled(place));
  // A strategy that lacks the varied setting is the same at every value of it.
  const along = (point) =>
    onlyStrategies ? [point.strategy] : point.at[0] === null ? places : [point.at[0]];
  const strategies = distinct(means.map((mean) => mean.strategy));

  const series = strategies.flatMap((name, i) => {
    const own = (points) =>
      points
        .filter((p) => p.strategy === name)
        .flatMap((p) => along(p).map((x) => [x, p]))
        .sort(([a], [b]) => inOrder(a, b))
        .map(([x, p]) => [xOf(x), p]);
    const color = palette[i % palette.length];
    const symbol = SYMBOLS[i % SYMBOLS.length];
    // The band breaks off at a point that has no interval.
    const stretches = [[]];
    for (const point of own(means)) {
      if (point[1].low === null) stretches.push([]);
      else stretches.at(-1).push(point);
    }
    // Each is a closed outline, so that just its inside is filled.
    const bands = stretches.filter((banded) => banded.length).map((banded) => {
      const outline = [
        ...banded.map(([x, mean]) => [x, mean.high]),
        ...banded.map(([x, mean]) => [x, mean.low]).reverse(),
      ];
      return {
        name,
        color,
        type: "line",
        symbol: "none",
        silent: true,
        areaStyle: { opacity: 0.16 },
        lineStyle: { width: banded.length === 1 ? 2 : 0 },
        data: [...outline, outline[0]],
      };
    });
    return [
      {
        name,
        color,
        symbol,
        type: "line",
        symbolSize: 11,
        showAllSymbol: true,
        clip: false,
        z: 5,
        lineStyle: { width: 3, type: DASHES[i % DASHES.length] },
        data: own(means).map(([x, mean]) => ({
          value: [x, mean.value],
          at: mean.at,
          strategy: name,
          words: wordsOf(mean),
        })),
      },
      ...bands,
      {
        name,
        color,
        symbol,
        type: "scatter",
        symbolSize: 7,
        clip: false, // rounding can put the last value a hair beyond the axis
        z: 4,
        itemStyle: { opacity: 0.45 },
        data: own(runs.filter((run) => run.value !== null)).map(([x, run]) => ({
          value: [x, Number(run.value)],
          run: run.run,
          words: `seed ${run.seed}: ${rounded(run.value)}\nclick to watch this game`,
        })),
      },
    ];
  });
  const x = numeric
    ? { min: "dataMin", max: "dataMax", minInterval: places.every(Number.isInteger) ? 1 : 0 }
    : { type: "category", data: places.map(spelled) };
  return {
    series,
    tooltip: TOOLTIP,
    legend: { top: 4, data: strategies, textStyle: { color: colours.ink } },
    grid: { left: 70, right: 28, top: 40, bottom: 48 },
    xAxis: axisOf(axes[0] || "strategy", colours, {
      ...x,
      axisLine: { onZero: false, lineStyle: { color: colours.faint } },
    }),
    yAxis: axisOf(outcome, colours, { nameGap: 52 }),
  };
}

export function heatOption({ axes, means, outcome }, colours) {
  const strategies = distinct(means.map((mean) => mean.strategy));
  const [xs, ys] = [0, 1].map((axis) => placesOn(means, axis));
  const played = means.filter((mean) => mean.value !== null);
  const width = 84 / strategies.length;
  const left = (i) => 8 + i * width;
  const category = (name, places, gridIndex, more) =>
    axisOf(name, colours, { type: "category", data: places.map(spelled), gridIndex, ...more });
  return {
    tooltip: TOOLTIP,
    title: strategies.map((name, i) => ({
      text: strategies.length > 2 ? name : `${name}: mean ${outcome}`,
      left: `${left(i)}%`,
      top: 8,
      textStyle: { color: colours.ink, fontSize: 13, width: 600 / strategies.length, overflow: "truncate" },
    })),
    grid: strategies.map((_, i) => ({ left: `${left(i)}%`, width: `${width - 2}%`, top: 40, bottom: 48 })),
    xAxis: strategies.map((_, i) => category(axes[0], xs, i)),
    yAxis: strategies.map((_, i) => category(axes[1], ys, i, { nameGap: 44, show: i === 0 })),
    visualMap: {
      min: Math.min(0, ...played.map((mean) => mean.value)),
      max: Math.max(1e-9, ...played.map((mean) => mean.value)),
      right: 4,
      top: "middle",
      calculable: true,
      formatter: rounded,
      inRange: { color: HEAT },
      textStyle: { color: colours.ink },
    },
    series: strategies.map((strategy, i) => ({
      type: "heatmap",
      xAxisIndex: i,
      yAxisIndex: i,
      itemStyle: { borderColor: colours.card, borderWidth: 2 },
      labelLayout: { hideOverlap: true },
      label: {
        show: xs.length * strategies.length <= 16 && ys.length <= 20,
        formatter: ({ data }) => rounded(data.value[2]),
      },
      data: played
        .filter((mean) => mean.strategy === strategy)
        .map((mean) => ({
          value: [xs.indexOf(mean.at[0]), ys.indexOf(mean.at[1]), mean.value],
          at: mean.at,
          strategy,
          words: wordsOf(mean),
        })),
    })),
  };
}
