// The Ark and the people on the map, with their trails, sight circles and signals.

import { drawMarks } from "../../../drawing/browser/layers.js";
import { unpack } from "../../../drawing/browser/packing.js";
import { circle, fill, polygon, stroke } from "../../../drawing/browser/pen.js";
import { DIMMED } from "./map_animals.js";
import { drawAnimal } from "./map_looks.js";

const OTHER_PIXELS = 14;
const NEAR_FROM = 14; // pixels of sight: from there on, circles and names do not crowd the map

export const people = {
  methods: {
    positionOf(id) {
      return this.scene.people.find((person) => person.id === id)?.at;
    },
    drawTrails(pen, { toScreen }, colours) {
      const points = unpack(Float32Array, this.scene.trails); // everyone's x and y, moment after moment
      const walkers = this.throughEye ? 1 : this.world.helpers + 1;
      pen.beginPath();
      for (let first = 0; first < 2 * walkers; first += 2) {
        pen.moveTo(...toScreen(points[first], points[first + 1]));
        for (let i = first; i < points.length; i += 2 * walkers) pen.lineTo(...toScreen(points[i], points[i + 1]));
      }
      stroke(pen, colours.faint);
    },
    // The agents of a changed game's own types.
    drawOthers(pen, { toScreen }, colours) {
      const onScreen = (x, y) => toScreen(...this.fromBoard(x, y));
      for (const layer of this.scene.others?.layers ?? []) drawMarks(pen, layer, onScreen, OTHER_PIXELS, colours.land, this.palette);
    },
    // The km of a point of the scene's board.
    fromBoard(x, y) {
      return [x + 0.5, this.up > 0 ? this.world.size - y - 0.5 : y + 0.5];
    },
    drawArk(pen, { toScreen }, colours) {
      const [x, y] = toScreen(...this.ark);
      const star = Array.from({ length: 10 }, (_, corner) => {
        const [radius, angle] = [corner % 2 ? 6 : 14, (corner * Math.PI) / 5];
        return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
      });
      polygon(pen, star);
      fill(pen, colours.gold);
      stroke(pen, colours.ink);
    },
    drawPeople(pen, { toScreen, scale, width, height }, colours, labels) {
      const sight = this.world.sight * scale;
      const { eye, steered } = this.scene;
      const names = [];
      for (const { id, at, flock, byte } of this.scene.people) {
        const [x, y] = toScreen(...at);
        if (Math.abs(x - width / 2) > width + sight || Math.abs(y - height / 2) > height + sight) continue;
        if (sight >= NEAR_FROM) {
          const signalling = byte !== null && this.layers.signals;
          circle(pen, [x, y], sight);
          if (signalling) stroke(pen, colours.gold, 1.5);
          else if (this.layers.sight && (!this.throughEye || id === eye)) stroke(pen, colours.faint);
          const name = id === steered ? "you" : shortName(id);
          names.push([signalling ? `${name} “${byte}”` : name, x + 12, y - 8]);
        }
        if (id) this.drawHelper(pen, x, y, flock, id === steered ? colours.accent : colours.ink, colours.land);
      }
      labels.unshift(...names); // before those of animals, which then give way
    },
    drawHelper(pen, x, y, flock, colour, rim) {
      polygon(pen, [[x, y - 8], [x + 7, y + 5], [x - 7, y + 5]]);
      fill(pen, colour);
      stroke(pen, rim);
      const first = x - 3.5 * (flock.length - 1);
      flock.forEach((species, i) => {
        pen.globalAlpha = this.marked && species !== this.marked.number ? DIMMED : 1;
        drawAnimal(pen, this.lookOfSpecies[species], first + 7 * i, y + 10, 3);
      });
      pen.globalAlpha = 1;
    },
  },
};

export function shortName(id) {
  return id ? `#${id}` : "Noah";
}
