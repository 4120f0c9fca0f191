// Draws the boards of core/scene.py. A `place` is a board's top left corner, and the pixels of a cell.

import { unpack } from "../../browser/packing.js";
import { circle, fill, polygon, stroke } from "../../browser/pen.js";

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

// Calls back with x, y and the value of each thing of a layer.
function eachIn(layer, [columns], visit) {
  const values = unpack(Float32Array, layer.values);
  if (layer.kind === "raster") {
    values.forEach((value, i) => value && visit(i % columns, Math.floor(i / columns), value));
    return;
  }
  const points = unpack(Float32Array, layer.points);
  for (let i = 0; i < points.length; i += 2) visit(points[i], points[i + 1], values[i / 2]);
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
    } else {
      const colour = colourOf(layer, palette);
      eachIn(layer, board.size, (x, y, value) =>
        drawMark(pen, layer.shape || "tile", onScreen(x, y), cell * (layer.size ?? 1), strengthOf(value, layer.most), colour, colours.land),
      );
    }
  }
  pen.restore();
}

function drawMark(pen, shape, [x, y], cell, strength, colour, rim) {
  if (shape === "tile") {
    Object.assign(pen, { fillStyle: colour, globalAlpha: strength });
    pen.fillRect(x - cell / 2, y - cell / 2, cell, cell);
    return;
  }
  const size = cell * strength;
  if (CORNERS[shape]) polygon(pen, CORNERS[shape].map(([dx, dy]) => [x + dx * size, y + dy * size]));
  else circle(pen, [x, y], size * (shape === "dot" ? 0.2 : 0.45));
  if (shape === "ring") return stroke(pen, colour, Math.min(0.3 * cell, 3));
  if (cell > 8) stroke(pen, rim, 1.5);
  fill(pen, colour);
}

// Words for what lies under the pointer.
export function thingsAt(board, place, pointer) {
  const [column, row] = [pointer[0] - place.x, pointer[1] - place.y].map((pixels) => pixels / place.cell - 0.5);
  const words = [];
  for (const layer of board.layers.filter((one) => one.name)) {
    eachIn(layer, board.size, (x, y, value) => {
      const amount = value === undefined ? "" : ` (${[layer.unit, Number(value.toFixed(2))].join(" ").trim()})`;
      if (Math.abs(x - column) <= 0.5 && Math.abs(y - row) <= 0.5) words.push(layer.name + amount);
    });
  }
  return [...new Set(words)];
}
