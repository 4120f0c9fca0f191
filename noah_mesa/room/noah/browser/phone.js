// A player's page.

import { byId, element } from "../../../drawing/browser/elements.js";
import { watchGestures } from "../../../drawing/browser/gestures.js";
import { connect, fillTable, kept, showOnly, spelled, token } from "../../browser/page.js";
import { GENDERS, colourOfSpecies, drawSight, gendersAboard, heardIn, manifestOf, middleOf, squareOf, weatherOf, widestZoom } from "./sight.js";

const [THUMB_PIXELS, SWIPE_PIXELS, SWIPE_REST] = [26, 25, 120]; // the last is in milliseconds

const key = kept("localStorage", `noah-player-${token}`);
let [state, lens, zoom, orders, typed, flockShown] = [{}, null, 1, 0, "", ""];
let walk = null; // the last move, which is drawn over the time of one turn
let swipe = { way: [0, 0], at: 0, sentAt: 0 };
let fingers = 0; // the most of the present gesture

const send = connect(() => ({ key: key() }), show, true);
const order = (verb, more) => send({ number: ++orders, do: verb, ...more });

function show(now, changes) {
  const { phase } = (state = now);
  key(state.key);
  const isOutside = ["stranger", "removed"].includes(phase);
  const [isPlaying, isOver] = [!isOutside && state.is_seated && state.sight, state.debrief?.scores];
  showOnly({ door: isOutside, removed: phase === "removed", game: isPlaying, debrief: isOver, lobby: !(isOutside || isPlaying || isOver) });
  byId("refusal").textContent = state.refusal;
  byId("welcome").textContent = `You are in, ${state.name}`;
  byId("task").textContent = state.task;
  const waits = ["playing", "paused"].includes(phase) && !state.is_seated;
  byId("waiting").textContent = waits ? "Every seat is taken. You get the next one that is free." : "The teacher starts the round.";
  if (isOver) showDebrief(state.debrief);
  if (isPlaying) showGame(changes);
  else walk = null;
}

function showDebrief({ scores, players }) {
  const own = players.find((one) => one.player === state.name);
  byId("own").textContent = own ? `Animals that you brought aboard: ${own.deliveries}. Duplicates: ${own.duplicates}.` : "";
  fillTable(byId("scores"), scores);
}

function showGame(changes) {
  const { sight, course } = state;
  if (changes.sight || !walk) {
    walk = { from: walk ? position() : sight.at, to: sight.at, at: performance.now() };
    byId("map").dataset.turn = sight.turn;
  }
  const isLost = sight.km_home === null && sight.at.some((km, axis) => Math.floor(km) !== state.world.ark[axis]);
  const home = sight.km_home ? `Ark ${spelled(Math.ceil(sight.km_home))} km` : isLost ? "no way home" : "on the Ark";
  byId("home").textContent = `Square ${squareOf(state, sight.at)}, ${home}`;
  byId("weather").replaceChildren(weatherOf(state));
  byId("heard").textContent = `You hear ${heardIn(state) || "nothing"}`;
  byId("hint").textContent = state.problem || hint();
  byId("hint").className = state.problem || course?.is_sent_home || course?.is_risking ? "grow problem" : "grow";
  byId("risk").hidden = !(course?.is_risking || (course?.is_sent_home && sight.km_home > 2));
  byId("risk").ariaPressed = course?.is_risking;
  byId("stay").ariaPressed = course?.kind === "stay";
  byId("go-home").ariaPressed = course?.kind === "home";
  byId("byte").textContent = (course?.byte ?? null) === null ? "Byte" : `Byte ${course.byte}`;
  byId("take-all").checked = course?.takes_all;
  if (changes.aboard || !byId("manifest").firstChild) byId("manifest").replaceChildren(manifestOf(state));
  showFlock();
  draw();
}

function hint() {
  const { phase, sight, course, world } = state;
  if (phase !== "playing") return phase === "paused" ? "The teacher has paused the game." : "The round is ending.";
  if (course?.is_risking) return "If the flood catches you, the whole class scores 0.";
  if (course?.is_sent_home) return sight.turns_left === null ? "Any further, and the flood could catch you." : "The flood is near, so you head home.";
  if (sight.turn === 0) return "Get ready. You are the blue triangle.";
  if (world.herds) return "Animals flee from you. Get behind them, and drive them toward the Ark.";
  if (course?.quarry) return `You chase ${course.quarry[0]}.${sight.flock.length < world.flock_size ? "" : " Let an animal go first, or you cannot take it."}`;
  if (sight.flock.length >= world.flock_size) return "Your flock is full. Take it home, or tap an animal below to let it go.";
  return "Tap an animal to catch it. Tap the ground or swipe to walk.";
}

// A button that is replaced under a thumb would miss its tap.
function showFlock() {
  const flock = state.sight.flock.map(([species, , gender]) => ({ species, gender, isAboard: gendersAboard(state, species).includes(gender) }));
  if (flockShown === (flockShown = JSON.stringify([flock, state.world.flock_size]))) return;
  const buttons = flock.map(({ species, gender, isAboard }) =>
    element("button", [`${species} ${GENDERS[gender]}${isAboard ? " is aboard" : ""} ×`], {
      ariaLabel: `Let go of ${state.world.species[species]}, ${gender === 1 ? "male" : "female"}`,
      style: `background: ${isAboard ? "#6a6f76" : colourOfSpecies(species)}`,
      onclick: () => order("release", { species, gender }),
    }),
  );
  byId("flock").replaceChildren(element("span", [`Flock ${flock.length} of ${state.world.flock_size}`], { className: "faint" }), ...buttons);
}

function position() {
  const share = Math.min(1, ((performance.now() - walk.at) * state.pace) / 1000);
  return walk.from.map((from, axis) => from + share * (walk.to[axis] - from));
}

function draw() {
  cancelAnimationFrame(draw.request);
  draw.request = requestAnimationFrame(() => {
    if (!walk) return;
    const at = position();
    lens = drawSight(byId("map"), state, at, zoom);
    if (at.some((km, axis) => Math.abs(km - walk.to[axis]) > 1e-6)) draw();
  });
}

// As far as the map goes, in the direction of these pixels.
function setOff([dx, dy]) {
  const [from, size] = [state.sight.at, state.world.map_size];
  const [x, y] = lens.toScreen(from);
  const way = lens.toMap([x + dx, y + dy]).map((km, axis) => km - from[axis]);
  const steps = Math.min(...way.map((km, axis) => (km ? ((km > 0 ? size - 0.5 : 0.5) - from[axis]) / km : Infinity)));
  order("go", { to: from.map((km, axis) => km + Math.max(0, steps) * way[axis]) });
}

function tap(x, y) {
  if (!lens) return;
  const pixelsTo = (point) => Math.hypot(...lens.toScreen(point).map((at, axis) => at - [x, y][axis]));
  const animals = state.sight.animals.map(([species, cell]) => ({ species, cell, pixels: pixelsTo(middleOf(cell)) }));
  const { species, cell, pixels = Infinity } = animals.sort((one, other) => one.pixels - other.pixels)[0] ?? {};
  const [own, toArk] = [lens.toScreen(state.sight.at), pixelsTo(middleOf(state.world.ark))];
  if (toArk < Math.min(pixels, THUMB_PIXELS)) order("home");
  else if (pixels < THUMB_PIXELS && zoom > 0.6 && !state.world.herds) order("chase", { species, cell });
  else if (zoom > 0.6 && pixelsTo(state.sight.at) > lens.sight) setOff([x - own[0], y - own[1]]);
  else order("go", { to: lens.toMap([x, y]) });
  if (zoom === widestZoom(state.world)) pinch(1 / zoom); // or one would walk past the animals
}

function drag(dx, dy) {
  const now = performance.now();
  const [x, y] = now - swipe.at > SWIPE_REST ? [0, 0] : swipe.way;
  swipe = { ...swipe, way: [x + dx, y + dy], at: now };
  // The middle of two fingers moves too, but a pinch is no swipe.
  if (!lens || fingers > 1 || Math.hypot(...swipe.way) < SWIPE_PIXELS || now - swipe.sentAt < SWIPE_REST) return;
  setOff(swipe.way);
  swipe = { way: [0, 0], at: now, sentAt: now };
}

function pinch(factor) {
  zoom = Math.max(widestZoom(state.world), Math.min(3, zoom * factor));
  byId("whole").ariaPressed = zoom === widestZoom(state.world);
  draw();
}

function type(text) {
  typed = Number(text) > 255 ? text.slice(-1) : text;
  byId("typed").textContent = typed;
  byId("send").disabled = !typed;
}

function openKeypad() {
  type("");
  byId("keypad").hidden = false;
}

function say(byte) {
  order("send", { byte });
  byId("keypad").hidden = true;
}

byId("map").addEventListener("pointerdown", ({ isPrimary }) => (fingers = isPrimary ? 1 : fingers + 1));
watchGestures(byId("map"), { tap, drag, pinch });
addEventListener("resize", draw);
byId("door").onsubmit = (event) => {
  event.preventDefault();
  send({ name: byId("name").value });
};
const clicks = {
  stay: () => order("stay"),
  "go-home": () => order("home"),
  risk: () => order("risk", { on: !state.course.is_risking }),
  "take-all": ({ target }) => order("take", { all: target.checked }),
  whole: () => pinch(zoom > widestZoom(state.world) ? 0 : 1 / zoom),
  "open-more": () => byId("more").showModal(),
  byte: openKeypad,
  cancel: () => (byId("keypad").hidden = true),
  erase: () => type(typed.slice(0, -1)),
  silent: () => say(null),
  send: () => say(Number(typed)),
};
for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
for (const button of document.querySelectorAll("[data-digit]")) button.onclick = () => type(String(Number(typed + button.dataset.digit)));
