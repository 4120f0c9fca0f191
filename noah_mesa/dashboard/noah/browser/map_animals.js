// The free animals on the map, and the species that is marked.

import { unpack } from "../../../drawing/browser/packing.js";
import { circle, fill, stroke } from "../../../drawing/browser/pen.js";
import { SAVED, drawAnimal } from "./map_looks.js";
import { newSheet } from "./map_stamps.js";

const GENDERS = ["", " ♂", " ♀"];
const NAMED_FROM = 22; // pixels to a cell
export const DIMMED = 0.15; // the opacity of the others, while one species is marked
const FEW = 200; // more marks than this are drawn small
const STAMPED_FROM = 500; // animals in view
const BEYOND = 9; // pixels outside the view, from where an animal may still reach into it

const fraction = (number) => number - Math.floor(number); // far quicker than `% 1`

// Where on the map an animal is drawn. Those of one cell stand a little apart.
export const spotX = (cellX, number) => cellX + 0.3 + 0.4 * fraction(number * 1.545);
export const spotY = (cellY, number) => cellY + 0.3 + 0.4 * fraction(number * 0.6775);

export const animals = {
  computed: {
    speciesByNumber() {
      return unpack(Uint16Array, this.world.species);
    },
    // x and y by the animal's number; negative where it is not free.
    cells() {
      return unpack(Int16Array, this.scene.animals || "");
    },
  },
  methods: {
    // However common, an animal fills a part of its cell. In an overview it fills more.
    radiusOf(look, { scale, width, height }) {
      const ofCell = this.world.overview ? 0.6 : look === SAVED ? 0.27 : 0.4;
      const growth = Math.max(0.7, Math.min(width, height) / 700);
      return Math.max(look.radius * growth, Math.min(look === SAVED ? 4.5 : 7, ofCell * scale));
    },
    // Returns where those of the marked species are, which are drawn last of all.
    drawAnimals(pen, lens, labels) {
      const { left, top, up, scale, width, height } = lens;
      const { cells, speciesByNumber, lookOfSpecies } = this;
      const radii = lookOfSpecies.map((look) => this.radiusOf(look, lens));
      const [marked, markedSpots, othersShow] = [this.marked?.number, [], this.layers.animals];
      const spots = []; // x, y, species, x, y, species...

      const place = (x, y, species, gender, number) => {
        const px = (spotX(x, number) - left) * scale;
        const py = up * (top - spotY(y, number)) * scale;
        if (px < -BEYOND || py < -BEYOND || px > width + BEYOND || py > height + BEYOND) return;
        if (species === marked) markedSpots.push([px, py]);
        else if (othersShow) spots.push(px, py, species);
        else return;
        if (scale < NAMED_FROM || (marked !== undefined && species !== marked)) return;
        labels.push([this.world.names[species] + GENDERS[gender], px + (species === marked ? 14 : 10), py + 4]);
      };
      for (let number = 0; number < cells.length / 2; number++) {
        if (cells[2 * number] >= 0) place(cells[2 * number], cells[2 * number + 1], speciesByNumber[number], 0, number);
      }
      this.scene.sightings?.forEach((sighting, number) => place(...sighting, number));

      pen.globalAlpha = this.marked ? DIMMED : 1;
      if (spots.length > 3 * STAMPED_FROM) {
        if (!this.sheet?.fits(pen)) this.sheet = newSheet(pen, 3 * BEYOND);
        const { sheet } = this;
        const stamps = lookOfSpecies.map((look, species) => sheet.stampFor(look, radii[species]));
        for (let i = 0; i < spots.length; i += 3) sheet.press(stamps[spots[i + 2]], spots[i], spots[i + 1]);
        sheet.printWith(pen);
      } else {
        for (let i = 0; i < spots.length; i += 3) drawAnimal(pen, lookOfSpecies[spots[i + 2]], spots[i], spots[i + 1], radii[spots[i + 2]]);
      }
      pen.globalAlpha = 1;
      return markedSpots;
    },
    // A ring round each that is free, each helper who leads one, and the Ark if one is aboard.
    drawMarked(pen, { toScreen }, colours, spots) {
      const species = this.marked.number;
      const [look, radius] = [this.lookOfSpecies[species], spots.length > FEW ? 2.5 : 5];
      for (const spot of spots.length > FEW ? [] : spots) {
        circle(pen, spot, 2 * radius);
        fill(pen, colours.card);
        stroke(pen, colours.ink, 2);
      }
      for (const spot of spots) drawAnimal(pen, look, ...spot, radius);
      const keepers = this.scene.people.filter(({ flock }) => flock.includes(species)).map(({ at }) => at);
      if (this.manifest.slice(2 * species, 2 * species + 2).includes("a")) keepers.push(this.ark);
      for (const at of keepers) {
        circle(pen, toScreen(...at), 20);
        stroke(pen, colours.ink, 4.5);
        stroke(pen, look.colour, 2.5);
      }
    },
  },
};
