// Draws a scene of any_model/frame.py. `lens` turns the space's lengths into pixels.

import { unpack } from "../../browser/packing.js";
import { circle, fill, polygon, stroke } from "../../browser/pen.js";
import { HEAT } from "../../browser/shared.js";

const [RAMP, LACKS, HIDDEN] = [253, 254, 255];
export const SIGNS = ["●", "▲", "◆", "▼"]; // one for each class of agent
const CORNERS = [null, [[0, -1.25], [1.1, 0.8], [-1.1, 0.8]], [[0, -1.25], [1.1, 0], [0, 1.25], [-1.1, 0]], [[0, 1.25], [1.1, -0.8], [-1.1, -0.8]]];

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function onRamp(look) {
  const along = (look / RAMP) * (HEAT.length - 1);
  const stop = Math.min(HEAT.length - 2, Math.floor(along));
  const [from, to] = [HEAT[stop], HEAT[stop + 1]].map(channels);
  return `rgb(${from.map((start, i) => start + (to[i] - start) * (along - stop))})`;
}

export function lensOf([left, bottom, right, top], width, height) {
  const scale = Math.min((width - 4) / (right - left), (height - 4) / (top - bottom));
  const [middleX, middleY] = [(left + right) / 2, (bottom + top) / 2];
  return { scale, toScreen: (x, y) => [width / 2 + (x - middleX) * scale, height / 2 - (y - middleY) * scale] };
}

export function drawGround(pen, { box, layer, edges }, { toScreen }, colours) {
  const [[x, y], [right, bottom]] = [toScreen(box[0], box[3]), toScreen(box[2], box[1])];
  pen.fillStyle = colours.land;
  pen.fillRect(x, y, right - x, bottom - y);
  if (layer) {
    const [image, gold] = [new ImageData(...layer.size), channels(colours.gold)];
    unpack(Uint8Array, layer.shades).forEach((shade, i) => image.data.set([...gold, shade === LACKS ? 0 : 0.75 * shade], 4 * i));
    const picture = new OffscreenCanvas(...layer.size);
    picture.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, x, y, right - x, bottom - y);
  }
  pen.beginPath();
  pen.rect(x, y, right - x, bottom - y);
  const ends = unpack(Float32Array, edges);
  for (let i = 0; i < ends.length; i += 4) {
    pen.moveTo(...toScreen(ends[i], ends[i + 1]));
    pen.lineTo(...toScreen(ends[i + 2], ends[i + 3]));
  }
  stroke(pen, colours.faint, 0.7);
}

// Returns each agent's id and place on the screen, for the mouse.
export function drawAgents(pen, { groups, legend, cells }, { scale, toScreen }, colours, palette) {
  const colourOf = (look) => (look === LACKS ? colours.faint : legend.ramp ? onRamp(look) : palette[look % palette.length]);
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const radius = cells ? Math.max(1.2, Math.min(9, 0.36 * scale)) : Math.max(2, Math.min(9, 55 / Math.sqrt(count)));
  const [drawn, crowds] = [[], new Map()];
  for (const group of groups) {
    const [places, looks, ids] = [unpack(Float32Array, group.places), unpack(Uint8Array, group.looks), unpack(Int32Array, group.ids)];
    const corners = CORNERS[group.shape % CORNERS.length];
    looks.forEach((look, i) => {
      let [x, y] = toScreen(places[2 * i], places[2 * i + 1]);
      if (isNaN(x)) return;
      if (!group.fixed) {
        // Those of one place stand a little apart.
        const before = crowds.get(`${x} ${y}`) || 0;
        crowds.set(`${x} ${y}`, before + 1);
        if (before) [x, y] = [x + 0.7 * radius * Math.cos(2.4 * before), y + 0.7 * radius * Math.sin(2.4 * before)];
      }
      drawn.push({ id: ids[i], x, y, fixed: group.fixed });
      if (look === HIDDEN) return;
      pen.globalAlpha = look === LACKS || (group.fixed && groups.length > 1) ? 0.3 : 1;
      if (group.fixed) {
        pen.fillStyle = colourOf(look);
        pen.fillRect(x - scale / 2, y - scale / 2, scale, scale);
        return;
      }
      if (corners) polygon(pen, corners.map(([dx, dy]) => [x + dx * radius, y + dy * radius]));
      else circle(pen, [x, y], radius);
      fill(pen, colourOf(look));
    });
  }
  pen.globalAlpha = 1;
  return drawn;
}
