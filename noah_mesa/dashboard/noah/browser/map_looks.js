// How animals look. Shape and size repeat what colour says.

import { circle, fill, polygon } from "../../../drawing/browser/pen.js";

const SIGNS = { diamond: "◆", circle: "●", square: "■", cross: "✚" };
// `hue` is a place in the palette.
const RARITIES = [
  { below: 5, label: "2 to 4", shape: "diamond", hue: 1, radius: 5 },
  { below: 20, label: "5 to 19", shape: "circle", hue: 3, radius: 3.2 },
  { below: 100, label: "20 to 99", shape: "cross", hue: 2, radius: 3 },
  { below: Infinity, label: "100 or more", shape: "square", hue: 0, radius: 1.4 },
];
export const SAVED = { label: "species saved", shape: "square", colour: "#80807a", radius: 1 };
const MOST_IN_LEGEND = 6;

export function drawAnimal(pen, { shape, colour }, x, y, r) {
  if (shape === "circle") {
    circle(pen, [x, y], r);
  } else if (shape === "diamond") {
    polygon(pen, [[x, y - r], [x + r, y], [x, y + r], [x - r, y]]);
  } else if (shape === "cross") {
    pen.beginPath();
    pen.rect(x - r, y - r / 3, 2 * r, r / 1.5);
    pen.rect(x - r / 3, y - r, r / 1.5, 2 * r);
  } else {
    pen.beginPath();
    pen.rect(x - r, y - r, 2 * r, 2 * r);
  }
  fill(pen, colour);
}

export const looks = {
  data: () => ({ colouring: "rarity" }),
  computed: {
    rarityLooks() {
      return RARITIES.map((look) => ({ ...look, colour: this.palette[look.hue] }));
    },
    // Where shares are measured, every animal counts to the end. A helper's eye cannot tell what is saved.
    fadesSaved() {
      return !this.world.overview && !this.throughEye;
    },
    lookOfSpecies() {
      const marked = this.marked?.number;
      return this.world.populations.map((population, species) => {
        if (this.colouring === "species") return this.ownLook(species);
        if (this.fadesSaved && species !== marked && this.manifest.startsWith("aa", 2 * species)) return SAVED;
        return this.rarityLooks.find((look) => population < look.below);
      });
    },
    legend() {
      if (this.colouring === "species") return this.lookOfSpecies.slice(0, MOST_IN_LEGEND);
      return this.fadesSaved ? [...this.rarityLooks, SAVED] : this.rarityLooks;
    },
  },
  methods: {
    // Shapes move on by one whenever the colours start again, so that pairs repeat late.
    ownLook(species) {
      const { palette } = this;
      const shapes = Object.keys(SIGNS);
      const shape = shapes[(species + Math.floor(species / palette.length)) % shapes.length];
      const colour = palette[species % palette.length];
      return { label: this.world.names[species], shape, colour, radius: shape === "square" ? 2.2 : 3 };
    },
    signOf: (look) => (look === SAVED ? "▪" : SIGNS[look.shape]),
  },
};
