// Draws what one person knows, as room/noah/knowledge.py gives it. Records come as lists of their fields.

import { element } from "../../../drawing/browser/elements.js";
import { unpack } from "../../../drawing/browser/packing.js";
import { circle, fill, polygon, stroke, writeLabels } from "../../../drawing/browser/pen.js";
import { penOf, spelled } from "../../browser/page.js";

const COLOURS = { ink: "#1b1f24", land: "#fbf8ee", unseen: "#d9d6ca", wet: "#c3cbdc", beyond: "#8f949b", blocked: "#5f8fb8", ark: "#8c4a1a", own: "#0072b2", byte: "#d7263d", half: "#f0b400" };
const SQUARES = 10; // along each edge. They have numbers, so that a class can name a place
const MANY_SPECIES = 80;
const ECHO = 10000; // the milliseconds for which a byte is listed
export const GENDERS = { 1: "♂", 2: "♀" };

export const colourOfSpecies = (species) => `hsl(${(species * 137.5) % 360} 62% 36%)`;
export const nameOf = ({ names }, id) => (id ? (names[id] ?? `helper ${id}`) : "Noah");
export const middleOf = ([x, y]) => [x + 0.5, y + 0.5];
export const gendersAboard = ({ aboard }, species) => aboard.filter((kind) => kind[0] === species).map((kind) => kind[1]);

export function weatherOf({ sight: { turns_left: left } }) {
  return element("b", [left === null ? "Dry" : `Rain: ${spelled(left)} left`], { className: left === null ? "" : "wet" });
}

// Each species, with the genders that it still lacks.
export function manifestOf(state) {
  const tiles = state.world.species.map((title, species) => {
    const aboard = gendersAboard(state, species);
    const lacking = [1, 2].filter((gender) => !aboard.includes(gender)).map((gender) => GENDERS[gender]);
    return element("li", [element("b", [species]), ` ${lacking.join("") || "✓"}`], { title, className: ["", "half", "saved"][aboard.length] });
  });
  return element("ul", tiles, { className: tiles.length > MANY_SPECIES ? "manifest many" : "manifest" });
}

export const squareOf = ({ world }, point) => point.map((km) => Math.floor((SQUARES * km) / world.map_size));

const echoes = new Map(); // by sender: its last byte, and when that was heard

// The bytes of the last seconds, since one turn is too short to read one. The commonest come first.
export function heardIn(state) {
  const [now, senders] = [performance.now(), new Map()];
  if (!state.sight.turn) echoes.clear();
  for (const [id, byte] of state.sight.heard) echoes.set(id, { byte, at: now });
  for (const [id, { byte, at }] of echoes) {
    if (now - at > ECHO) echoes.delete(id);
    else senders.set(byte, [...(senders.get(byte) ?? []), id]);
  }
  const bytes = [...senders].sort(([byte, ids], [other, others]) => others.length - ids.length || byte - other);
  const words = ([byte, ids]) => (ids.length > 1 ? `${byte} (×${ids.length})` : bytes.length > 1 ? byte : `${byte} from ${nameOf(state, ids[0])}`);
  return bytes.map(words).join(", ");
}

const spanOf = (world) => 2 * (1.08 * world.sight + 1); // the km that a zoom of 1 shows
export const widestZoom = (world) => Math.min(0.5, spanOf(world) / (1.02 * world.map_size));

// A `zoom` of 1 fits the sight. It returns the way from pixels to km and back.
export function drawSight(canvas, state, position, zoom = 1) {
  const { world, sight, course } = state;
  const { pen, width, height } = penOf(canvas);
  const [scale, up] = [(zoom * Math.min(width, height)) / spanOf(world), world.y_down ? -1 : 1];
  const centre = zoom > widestZoom(world) ? position : [world.map_size / 2, world.map_size / 2];
  const toScreen = ([x, y]) => [width / 2 + (x - centre[0]) * scale, height / 2 - up * (y - centre[1]) * scale];
  const toMap = ([x, y]) => [centre[0] + (x - width / 2) / scale, centre[1] - (up * (y - height / 2)) / scale];
  const size = Math.max(11, Math.min(width, height) / 36) * Math.min(1, Math.max(0.7, zoom));
  const font = (share) => (pen.font = `600 ${Math.max(10, share * size)}px system-ui, sans-serif`);
  pen.textBaseline = "middle";

  drawGround(pen, state, { toScreen, toMap, scale, zoom, width, height });
  const ark = toScreen(middleOf(world.ark));
  polygon(pen, [[-1.5, -0.5], [-0.6, -0.5], [-0.6, -1.1], [0.6, -1.1], [0.6, -0.5], [1.5, -0.5], [1, 0.7], [-1, 0.7]].map(([x, y]) => [ark[0] + x * size, ark[1] + y * size]));
  fill(pen, COLOURS.ark);

  const own = toScreen(position);
  if (course?.goal) {
    const goal = toScreen(course.goal);
    polygon(pen, [own, goal]);
    stroke(pen, `${COLOURS.own}66`, 2);
    circle(pen, goal, course.quarry ? 1.45 * size : 0.5 * size);
    stroke(pen, COLOURS.own, 2.5);
  }

  const isNumbered = zoom > 0.6 && !world.herds && (scale > 1.5 * size || sight.animals.length <= 40);
  for (const [species, cell] of sight.animals) {
    const [at, aboard] = [toScreen(middleOf(cell)), isNumbered ? gendersAboard(state, species).length : 0];
    const isSaved = aboard === 2;
    circle(pen, at, isNumbered ? size * (isSaved ? 0.75 : 1) : 0.35 * size);
    stroke(pen, ...(aboard === 1 ? [COLOURS.half, 7] : [COLOURS.land, 2]));
    fill(pen, isSaved ? "#b4b3ab" : colourOfSpecies(species));
    if (!isNumbered) continue;
    font(species > 99 ? 0.85 : 1.1);
    Object.assign(pen, { fillStyle: "#fff", textAlign: "center" }).fillText(species, ...at);
  }

  const [labels, bytes] = [[], new Map(sight.heard)];
  font(1);
  for (const [id, at, flock] of sight.people.filter((person) => person[0])) {
    const [x, y] = toScreen(at);
    drawPerson(pen, [x, y], 0.75 * size, "#565d66");
    labels.push([nameOf(state, id) + (flock.length ? ` with ${flock.map(([species]) => species)}` : ""), x + size, y]);
  }
  if (zoom > 0.6) writeLabels(pen, COLOURS, labels);
  const said = sight.people.filter(([id]) => bytes.has(id)).map(([id, at]) => [`“${bytes.get(id)}”`, ...toScreen(at)]);
  font(1.2);
  writeLabels(pen, { ...COLOURS, ink: COLOURS.byte }, said.map(([text, x, y]) => [text, x - 1.3 * size, y - 1.6 * size]));
  if (world.id) drawPerson(pen, own, size, COLOURS.own);
  if (centre === position) drawWayHome(pen, own, ark, size, width, height);
  return { toScreen, toMap, sight: (world.sight + 0.5) * scale };
}

function drawGround(pen, { world, sight, blocked, chart }, { toScreen, toMap, scale, zoom, width, height }) {
  const box = (from, to) => [...toScreen(from), ...toScreen(to).map((end, axis) => end - toScreen(from)[axis])];
  const map = box([0, 0], [world.map_size, world.map_size]);
  Object.assign(pen, { fillStyle: COLOURS.beyond }).fillRect(0, 0, width, height);
  pen.save();
  pen.beginPath();
  pen.rect(...map);
  fill(pen, sight.turns_left === null ? COLOURS.unseen : COLOURS.wet);
  pen.clip();
  circle(pen, toScreen(sight.seen_from), (world.sight + 0.5) * scale);
  fill(pen, COLOURS.land);
  const ground = zoom > 0.6 ? blocked : chart;
  if (ground) {
    const { corner: [left, bottom], km, side } = ground;
    pen.beginPath();
    unpack(Uint8Array, ground.cells).forEach((isBlocked, i) => {
      const [x, y] = [left + km * Math.floor(i / side), bottom + km * (i % side)];
      if (isBlocked) pen.rect(...box([x, y], [x + km, y + km]));
    });
    fill(pen, COLOURS.blocked);
  }
  const side = world.map_size / SQUARES;
  const lines = (step, colour) => {
    const [first, last] = [toMap([0, 0]), toMap([width, height])];
    pen.beginPath();
    for (const axis of [0, 1]) {
      for (let km = Math.ceil(Math.min(first[axis], last[axis]) / step) * step; km < Math.max(first[axis], last[axis]); km += step) {
        const at = toScreen([km, km])[axis];
        pen.moveTo(...(axis ? [0, at] : [at, 0]));
        pen.lineTo(...(axis ? [width, at] : [at, height]));
      }
    }
    stroke(pen, colour);
  };
  lines(side, "#00000055");
  // Without these a walk over bare ground would look like standing still.
  if (side * scale > 120) lines(side / Math.floor((side * scale) / 60), "#00000014");
  Object.assign(pen, { fillStyle: "#565d66", textAlign: "center", font: "12px system-ui, sans-serif" });
  for (let i = 0; i < SQUARES ** 2 && side * scale < 120; i++) {
    const square = [Math.floor(i / SQUARES), i % SQUARES];
    pen.fillText(square.join(","), ...toScreen(square.map((one) => (one + 0.5) * side)));
  }
  pen.restore();
}

function drawPerson(pen, [x, y], size, colour) {
  polygon(pen, [[x, y - size], [x + 0.9 * size, y + 0.7 * size], [x - 0.9 * size, y + 0.7 * size]]);
  stroke(pen, COLOURS.land, 3);
  fill(pen, colour);
}

// An arrow at the edge, while the Ark lies beyond it.
function drawWayHome(pen, [x, y], ark, size, width, height) {
  const [dx, dy] = [ark[0] - x, ark[1] - y];
  const share = Math.min((width / 2 - 2 * size) / Math.abs(dx), (height / 2 - 2 * size) / Math.abs(dy));
  if (share >= 1) return;
  pen.save();
  pen.translate(x + share * dx, y + share * dy);
  pen.rotate(Math.atan2(dy, dx));
  polygon(pen, [[1.6 * size, 0], [-size, size], [-0.4 * size, 0], [-size, -size]]);
  stroke(pen, COLOURS.land, 3);
  fill(pen, COLOURS.ark);
  pen.restore();
}
