// Plays the scenes that page.py has put into page.html.

import { byId, element } from "../drawing/browser/elements.js";
import { unpack } from "../drawing/browser/packing.js";
import { SIGNS, colourOf, drawBoard, placed } from "../drawing/browser/layers.js";

const COLOURS = { ink: "#1b1f24", faint: "#626a73", land: "#fbf8ee" };
const [ASIDE, ABOVE_AND_BELOW, IN_A_NOTEBOOK] = [290, 150, 440]; // pixels

const [canvas, timeline, button] = ["boards", "timeline", "play"].map(byId);
const isEmbedded = window !== window.parent && location.hash !== "#fill";
let [clip, timer] = [null, null];

async function load() {
  const bytes = new Blob([unpack(Uint8Array, byId("clip").textContent)]);
  const loaded = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  loaded.pictures = loaded.pictures.map((src) => src && element("img", [], { src }));
  await Promise.all(loaded.pictures.map((picture) => picture?.decode()));
  return loaded;
}

// As large as the window allows. On a phone the legend goes below.
function canvasSize(boards) {
  const [columns, rows] = boards[0].size;
  const room = document.documentElement.clientWidth;
  const widest = room > 600 ? room - ASIDE : room - 30;
  const highest = isEmbedded ? IN_A_NOTEBOOK : Math.max(300, innerHeight - ABOVE_AND_BELOW);
  const width = Math.min(widest, (highest * boards.length * columns) / rows);
  return [width, (width * rows) / columns / boards.length + (boards[0].title ? 20 : 0)].map(Math.ceil);
}

function show() {
  const { boards, words, facts, gauges, paper } = clip.scenes[timeline.valueAsNumber];
  const [width, height] = canvasSize(boards);
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  placed(boards, width, height).forEach((place, i) =>
    drawBoard(pen, { ...boards[i], picture: clip.pictures[i] }, place, { ...COLOURS, land: paper || COLOURS.land }, clip.palette),
  );

  byId("clock").textContent = words;
  timeline.setAttribute("aria-valuetext", words);
  const meters = gauges.map(({ name, value, good: [low, high] }) => [
    name,
    element("meter", [], { value, low, high, optimum: (low + high) / 2 }),
  ]);
  byId("facts").replaceChildren(...[...facts, ...meters].flatMap(([name, fact]) => [element("dt", [name]), element("dd", [fact])]));
}

function pause() {
  clearTimeout(timer);
  [timer, button.textContent] = [null, "Play"];
}

function playOn() {
  button.textContent = "Pause";
  timer = setTimeout(() => {
    timeline.stepUp();
    show();
    if (timeline.value === timeline.max) pause();
    else playOn();
  }, 1000 / clip.framesASecond / byId("speed").value);
}

function toggle() {
  if (timer) return pause();
  if (timeline.value === timeline.max) timeline.value = 0;
  show();
  playOn();
}

load().then((loaded) => {
  clip = loaded;
  for (const entry of clip.legend) {
    const sign = element("i", [SIGNS[entry.shape]], { style: `color: ${colourOf(entry, clip.palette)}` });
    byId("legend").append(element("li", [sign, " ", entry.name]));
  }
  button.addEventListener("click", toggle);
  timeline.addEventListener("input", () => {
    pause();
    show();
  });
  addEventListener("resize", show);
  // A notebook cannot know how high its frame must be.
  const main = document.querySelector("main");
  new ResizeObserver(() => window.frameElement?.style.setProperty("height", `${main.offsetHeight + 4}px`)).observe(main);
  show();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playOn();
});
