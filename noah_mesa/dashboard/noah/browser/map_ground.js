// What lies under the figures: the land, the searched ground, the rain, circles and the scale bar.

import { unpack } from "../../../drawing/browser/packing.js";
import { circle, fill, stroke, write } from "../../../drawing/browser/pen.js";
import { canvasOf } from "./map_landscape.js";

// As a pixel in memory: alpha, blue, green, red.
const SEARCHED_TINTS = { light: 0x3858a878, dark: 0x30a0e0b0, terrain: 0x48ffffff };
const FOG_TINTS = { light: 0xffcccbc9, dark: 0xff0e0c0b, thin: 0x705f5955 };

// A pixel for each of Python's bits. With a `flip` of 255, those are tinted whose bit is not set.
function tinted(side, packed, tint, flip = 0) {
  const bits = unpack(Uint8Array, packed);
  return canvasOf(side, (pixels) => {
    for (let byte = 0; byte < bits.length; byte++) {
      const eight = bits[byte] ^ flip;
      for (let bit = 0; eight && bit < 8; bit++) {
        if (eight & (128 >> bit)) pixels[8 * byte + bit] = tint;
      }
    }
  });
}

export const groundwork = {
  computed: {
    wet() {
      return this.scene.raining && this.layers.rain;
    },
    // One who lacks the map cannot know them.
    showsWaysHome() {
      return Boolean(this.landscape) && this.layers.reach && !(this.throughEye && this.explored);
    },
    searched() {
      return tinted(this.world.patches, this.ground, SEARCHED_TINTS[this.landscape ? "terrain" : this.dark ? "dark" : "light"]);
    },
    // A helper's eye sees nothing through it.
    unexplored() {
      return tinted(this.world.size, this.explored, this.throughEye ? FOG_TINTS[this.dark ? "dark" : "light"] : FOG_TINTS.thin, 255);
    },
  },
  methods: {
    // The land costs more than all that stands on it, and seldom changes, so a copy is kept.
    drawKeptLand(pen, lens, colours) {
      const { width, height } = pen.canvas;
      const eyeAt = this.throughEye && String(this.positionOf(this.scene.eye));
      const inputs = [this.world, this.picture, this.scene.water_level, this.ground, this.explored, this.showsWaysHome && this.reachInSteps, eyeAt, this.wet, this.layers.searched, colours.land, lens.left, lens.top, lens.scale, width, height];
      this.keptLand ??= { inputs: [], canvas: document.createElement("canvas") };
      const kept = this.keptLand;
      if (inputs.some((input, i) => input !== kept.inputs[i])) {
        Object.assign(kept.canvas, { width, height });
        const keptPen = kept.canvas.getContext("2d", { alpha: false });
        keptPen.setTransform(pen.getTransform());
        this.drawLand(keptPen, lens, colours);
        kept.inputs = inputs;
      }
      pen.drawImage(kept.canvas, 0, 0, lens.width, lens.height);
    },
    // On whole pixels, which are quicker to clip to.
    outlineMap(pen, { toScreen, scale, up }) {
      const side = Math.round(this.world.size * scale);
      pen.beginPath();
      pen.rect(...toScreen(0, up > 0 ? this.world.size : 0).map(Math.round), side, side);
    },
    drawLand(pen, lens, colours) {
      const { patch, sight } = this.world;
      const { scale, toScreen } = lens;
      pen.fillStyle = colours.card;
      pen.fillRect(0, 0, lens.width, lens.height);
      this.outlineMap(pen, lens);
      stroke(pen, colours.faint, 2); // the land covers its inner half
      fill(pen, this.wet ? colours.wet : colours.land);
      pen.save();
      pen.clip();
      this.drawLandscape(pen, lens, colours);
      if (this.showsWaysHome) this.drawOverMap(pen, lens, this.beyondReach, this.landscape.way_home.patch);
      this.drawWater(pen, lens);
      if (this.explored) {
        if (this.throughEye || this.layers.searched) this.drawOverMap(pen, lens, this.unexplored, 1);
      } else if (this.throughEye && this.landscape) {
        circle(pen, toScreen(...this.positionOf(this.scene.eye)), sight * scale);
        pen.rect(0, 0, lens.width, lens.height);
        Object.assign(pen, { fillStyle: colours.fog, globalAlpha: 0.5 }); // it has the map, but sees no animal there
        pen.fill("evenodd");
        pen.globalAlpha = 1;
      } else if (this.throughEye) {
        fill(pen, colours.fog);
        circle(pen, toScreen(...this.positionOf(this.scene.eye)), sight * scale);
        fill(pen, colours.land);
      } else if (this.layers.searched) {
        this.drawOverMap(pen, lens, this.searched, patch);
      }
      if (scale >= 12) this.drawCells(pen, lens, colours);
      if (this.wet) this.drawRain(pen, lens, colours);
      pen.restore();
    },
    drawCells(pen, { left, top, up, scale, width, height }, colours) {
      pen.fillStyle = colours.line;
      for (let x = (Math.ceil(left) - left) * scale; x < width; x += scale)
        pen.fillRect(Math.round(x), 0, 1, height);
      for (let y = (up * top - Math.floor(up * top)) * scale; y < height; y += scale)
        pen.fillRect(0, Math.round(y), width, 1);
    },
    drawRain(pen, { width, height }, colours) {
      pen.beginPath();
      for (let drop = 0; drop < 90; drop++) {
        const [x, y] = [((drop * 0.7549) % 1) * width, ((drop * 0.5698) % 1) * height];
        pen.moveTo(x, y);
        pen.lineTo(x - 4, y + 11);
      }
      pen.globalAlpha = 0.6;
      stroke(pen, colours.rain);
      pen.globalAlpha = 1;
    },
    drawCircles(pen, lens, colours) {
      const farthest = Math.hypot(...this.ark.map((at) => Math.max(at, this.world.size - at)));
      pen.save();
      this.outlineMap(pen, lens);
      pen.clip();
      if (this.layers.reach && !this.landscape && this.scene.reach < farthest) this.drawSafeRange(pen, lens, colours);
      for (const [east, north, km] of this.world.circles) {
        const [x, y] = lens.toScreen(east, north);
        circle(pen, [x, y], km * lens.scale);
        stroke(pen, colours.good, 2, [2, 3]);
        if (lens.scale > 1) write(pen, colours, `${km} km`, x, y - km * lens.scale - 4, "center");
      }
      pen.restore();
    },
    drawSafeRange(pen, { toScreen, scale, width, height }, colours) {
      circle(pen, toScreen(...this.ark), this.scene.reach * scale);
      stroke(pen, colours.accent, 1.5, [7, 5]);
      pen.rect(0, 0, width, height); // with "evenodd", what lies outside the circle
      pen.fillStyle = colours.rain;
      pen.globalAlpha = 0.25;
      pen.fill("evenodd");
      pen.globalAlpha = 1;
    },
    drawScaleBar(pen, { scale, height, up, toScreen }, colours) {
      const power = 10 ** Math.floor(Math.log10(110 / scale));
      const km = [5, 2, 1].map((digit) => digit * power).find((length) => length * scale <= 110);
      const [cornerX, cornerY] = toScreen(0, up > 0 ? 0 : this.world.size);
      const [x, y] = [Math.max(0, cornerX) + 10, Math.min(height, cornerY) - 10];
      write(pen, colours, `${km} km`, x, y - 6);
      pen.fillRect(x, y, km * scale, 2);
    },
  },
};
