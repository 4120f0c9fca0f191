// Draws the boards of core/scene.py. A `place` is a board's top left corner, and the pixels of a cell.

import { unpack } from "./packing.js";
import { circle, fill, polygon, stroke, writeLabels } from "./pen.js";
import { waterOn } from "./water.js";

export const SIGNS = { tile: "■", disc: "●", dot: "•", ring: "○", triangle: "▲", diamond: "◆", cross: "✖", star: "★", line: "—" };
const [GAP, TITLE, NIGHT] = [10, 20, "#0a1845"];

const spikes = (count, outer, inner, turn = 0) =>
  Array.from({ length: 2 * count }, (_, i) => {
    const [angle, reach] = [turn + (Math.PI * i) / count, i % 2 ? inner : outer];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
const CORNERS = {
  triangle: [[0, -0.48], [0.46, 0.38], [-0.46, 0.38]],
  diamond: spikes(2, 0.52, 0.46),
  cross: spikes(4, 0.66, 0.22, Math.PI / 4),
  star: spikes(5, 0.85, 0.36),
};

export const colourOf = ({ colour }, palette) => (typeof colour === "number" ? palette[colour % palette.length] : colour);

const channels = (colour) => [1, 3, 5, 7].map((at) => parseInt(colour.slice(at, at + 2) || "ff", 16));

// A function from a value to its red, green, blue and alpha.
function shading([colours, low, high]) {
  const stops = colours.map(channels);
  return (value) => {
    if (isNaN(value)) return [0, 0, 0, 0];
    const along = Math.max(0, Math.min(1, (value - low) / (high - low))) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return from.map((start, i) => start + (to[i] - start) * (along % 1));
  };
}

// Even the least is plain to see.
const strengthOf = (value, most) => (value === undefined ? 1 : 0.25 + 0.75 * Math.sqrt(Math.min(1, value / most)));

// Side by side, or one below the other if they are then larger.
export function placed(boards, width, height) {
  if (!boards.length) return [];
  const [[columns, rows], count, title] = [boards[0].size, boards.length, boards[0].title ? TITLE : 0];
  const cellIn = (across, down) =>
    Math.max(0.01, Math.min((width - 2 - GAP * (across - 1)) / across / columns, ((height - 2) / down - title) / rows));
  const [across, down] = cellIn(count, 1) >= cellIn(1, count) ? [count, 1] : [1, count];
  const cell = cellIn(across, down);
  const [wide, high] = [cell * columns + GAP, cell * rows + title];
  const [left, top] = [(width - across * wide + GAP) / 2, (height - down * high) / 2 + title];
  return boards.map((_, i) => ({ cell, x: left + (i % across) * wide, y: top + Math.floor(i / across) * high }));
}

// Calls back with x, y, the value and the row of each thing of a layer.
function eachIn(layer, [columns], visit) {
  const values = unpack(Float32Array, layer.values);
  if (layer.kind === "raster") {
    values.forEach((value, i) => (value || layer.ramp) && visit(i % columns, Math.floor(i / columns), value));
    return;
  }
  const points = unpack(Float32Array, layer.points);
  for (let i = 0; i < points.length; i += 2) visit(points[i], points[i + 1], values[i / 2], i / 2);
}

export function drawBoard(pen, board, { cell, x: left, y: top }, colours, palette) {
  const frame = [left, top, cell * board.size[0], cell * board.size[1]];
  const onScreen = (x, y) => [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
  Object.assign(pen, { fillStyle: colours.ink, textAlign: "left", font: "500 13px Roboto, sans-serif" });
  pen.fillText(board.title, left, top - 6);
  pen.save();
  pen.beginPath();
  pen.rect(...frame);
  fill(pen, colours.land);
  stroke(pen, colours.faint);
  pen.clip();
  if (board.picture) {
    pen.imageSmoothingEnabled = cell < 1;
    pen.drawImage(board.picture, ...frame);
    if (board.water_level) pen.drawImage(waterOn(board.picture, board.water_level), ...frame);
  }
  Object.assign(pen, { fillStyle: NIGHT, globalAlpha: 0.25 * board.darkness });
  pen.fillRect(...frame);
  for (const layer of board.layers) {
    pen.globalAlpha = 1;
    if (layer.kind === "circles") {
      for (const radius of layer.radii) {
        circle(pen, onScreen(...layer.centre), radius * cell);
        stroke(pen, colours.ink, 1.5, [4, 3]);
      }
    } else if (layer.kind === "lines") {
      const points = unpack(Float32Array, layer.points);
      pen.beginPath();
      for (let i = 0; i < points.length; i += 2) {
        if (!isNaN(points[i])) pen[isNaN(points[i - 2]) ? "moveTo" : "lineTo"](...onScreen(points[i], points[i + 1]));
      }
      pen.globalAlpha = 0.4;
      stroke(pen, colourOf(layer, palette), 1.2);
    } else if (layer.ramp && layer.kind === "raster") {
      const [image, shade] = [new ImageData(...board.size), shading(layer.ramp)];
      unpack(Float32Array, layer.values).forEach((value, i) => image.data.set(shade(value), 4 * i));
      const picture = new OffscreenCanvas(...board.size);
      picture.getContext("2d").putImageData(image, 0, 0);
      pen.imageSmoothingEnabled = false;
      pen.drawImage(picture, ...frame);
    } else {
      drawMarks(pen, layer, onScreen, cell * (layer.size ?? 1), colours.land, palette, board.size);
    }
  }
  pen.globalAlpha = 1;
  const labels = [];
  for (const layer of board.layers.filter((one) => one.labels?.length)) {
    eachIn(layer, board.size, (x, y, _, i) => {
      const [[across, down], { width }] = [onScreen(x + 0.6 * layer.size, y), pen.measureText(layer.labels[i])];
      const start = across + width < left + frame[2] ? across : across - width - 1.2 * layer.size * cell;
      if (width) labels.push([layer.labels[i], start, Math.max(top + 12, down + 4)]);
    });
  }
  writeLabels(pen, colours, labels);
  pen.restore();
}

// Each is so many pixels wide. Only a raster needs the size of its board.
export function drawMarks(pen, layer, onScreen, pixels, rim, palette, size = []) {
  const [shade, colour] = [layer.ramp && shading(layer.ramp), colourOf(layer, palette)];
  eachIn(layer, size, (x, y, value) => {
    if (!shade) return drawMark(pen, layer.shape || "tile", onScreen(x, y), pixels, strengthOf(value, layer.most), colour, rim, layer.edge);
    const [red, green, blue, alpha] = shade(value);
    drawMark(pen, layer.shape, onScreen(x, y), pixels, 1, `rgba(${[red, green, blue, alpha / 255]})`, rim, layer.edge);
  });
}

function drawMark(pen, shape, [x, y], cell, strength, colour, rim, edge) {
  if (shape === "tile") {
    Object.assign(pen, { fillStyle: colour, globalAlpha: strength });
    // On whole pixels, or a seam would show between two tiles.
    const [left, top, right, bottom] = [x - cell / 2, y - cell / 2, x + cell / 2, y + cell / 2].map(Math.round);
    pen.fillRect(left, top, right - left || 1, bottom - top || 1);
    if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: 1 }).strokeRect(left, top, right - left, bottom - top);
    return;
  }
  const size = cell * strength;
  const corners = Array.isArray(shape) ? shape : CORNERS[shape];
  if (corners) polygon(pen, corners.map(([dx, dy]) => [x + dx * size, y + dy * size]));
  else circle(pen, [x, y], size * (shape === "dot" ? 0.2 : 0.45));
  if (shape === "ring") return stroke(pen, colour, Math.min(0.3 * cell, 3));
  if (cell > 8) stroke(pen, rim, 1.5);
  fill(pen, colour);
  if (edge) stroke(pen, edge);
}

const PICK_PIXELS = 14;

// The id of what a click has hit, or null. One that moves is hit sooner than the tile under it.
export function idAt(board, place, pointer) {
  const [column, row] = [pointer[0] - place.x, pointer[1] - place.y].map((pixels) => pixels / place.cell - 0.5);
  let best = { id: null, pixels: Infinity };
  for (const layer of board.layers.filter((one) => one.ids)) {
    const [ids, isTile] = [unpack(Int32Array, layer.ids), layer.shape === "tile"];
    eachIn(layer, board.size, (x, y, _, i) => {
      const pixels = place.cell * Math.hypot(x - column, y - row);
      const isInCell = Math.max(Math.abs(x - column), Math.abs(y - row)) <= 0.5;
      const rank = pixels + (isTile ? 6 : 0);
      if ((isInCell || (!isTile && pixels < PICK_PIXELS)) && rank <= best.pixels) best = { id: ids[i], pixels: rank };
    });
  }
  return best.id;
}

// Words for what lies under the pointer.
export function thingsAt(board, place, pointer) {
  const [column, row] = [pointer[0] - place.x, pointer[1] - place.y].map((pixels) => pixels / place.cell - 0.5);
  const words = [];
  for (const layer of board.layers.filter((one) => one.name && one.values !== undefined)) {
    eachIn(layer, board.size, (x, y, value) => {
      const amount = value === undefined ? "" : ` (${[layer.unit, Number(value.toFixed(2))].join(" ").trim()})`;
      if (Math.abs(x - column) <= 0.5 && Math.abs(y - row) <= 0.5) words.push(layer.name + amount);
    });
  }
  return [...new Set(words)];
}
