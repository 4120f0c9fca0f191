// How animals look. Shape and size repeat what colour says.

const SHAPES = { diamond: "◆", circle: "●", square: "■", cross: "✚" };
const RARITIES = [
  { below: 5, label: "2 to 4", shape: "diamond", colour: 1, radius: 5 },
  { below: 20, label: "5 to 19", shape: "circle", colour: 3, radius: 3.2 },
  { below: 100, label: "20 to 99", shape: "cross", colour: 2, radius: 3 },
  { below: Infinity, label: "100 or more", shape: "square", colour: 0, radius: 1.4 },
];
const SAVED = { label: "species saved", shape: "square", colour: "#9a9a94", radius: 1 };
const MOST_IN_LEGEND = 6;

function trace(pen, shape, x, y, r) {
  if (shape === "square") {
    pen.rect(x - r, y - r, 2 * r, 2 * r);
  } else if (shape === "cross") {
    pen.rect(x - r, y - r / 3, 2 * r, r / 1.5);
    pen.rect(x - r / 3, y - r, r / 1.5, 2 * r);
  } else if (shape === "circle") {
    pen.moveTo(x + r, y);
    pen.arc(x, y, r, 0, 2 * Math.PI);
  } else {
    pen.moveTo(x, y - r);
    [
      [x + r, y],
      [x, y + r],
      [x - r, y],
    ].forEach((corner) => pen.lineTo(...corner));
  }
}

function drawAnimal(pen, { shape, colour }, x, y, r) {
  pen.fillStyle = colour;
  pen.beginPath();
  trace(pen, shape, x, y, r);
  pen.fill();
}

const looks = {
  data: () => ({ colouring: "rarity" }),
  computed: {
    rarityLooks() {
      return RARITIES.map((look) => ({ ...look, colour: this.palette[look.colour] }));
    },
    // By species.
    looks() {
      const { populations, names } = this.world;
      return populations.map((population, i) => {
        if (this.colouring === "species") {
          const shape = Object.keys(SHAPES)[(i + Math.floor(i / 12)) % 4];
          return {
            label: names[i],
            shape,
            colour: this.palette[i % 6],
            radius: shape === "square" ? 2.2 : 3,
          };
        }
        const saved = this.scene.eye === undefined && this.manifest.startsWith("aa", 2 * i);
        return saved ? SAVED : this.rarityLooks.find((look) => population < look.below);
      });
    },
    legend() {
      const shown =
        this.colouring === "species" ? this.looks.slice(0, MOST_IN_LEGEND) : [...this.rarityLooks, SAVED];
      return shown.map((look) => ({ ...look, sign: look === SAVED ? "▪" : SHAPES[look.shape] }));
    },
  },
};
