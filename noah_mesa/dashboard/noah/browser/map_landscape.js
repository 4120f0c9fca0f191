// A game's terrain: its picture, any risen water, and the safe range, which follows the real ways home.

import { unpack } from "../../../drawing/browser/packing.js";
import { waterOn } from "../../../drawing/browser/water.js";

const NO_WAY = 65535;
// As pixels in memory: alpha, blue, green, red.
const [BEYOND, STRIPE, RIM] = [0x20a86030, 0x60a86030, 0xffc05a10];

export function canvasOf(side, paint) {
  const image = new ImageData(side, side);
  paint(new Uint32Array(image.data.buffer));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export const terrain = {
  data: () => ({ picture: null }),
  watch: {
    "landscape.picture": {
      immediate: true,
      handler(src) {
        this.picture = null;
        const image = Object.assign(new Image(), { onload: () => src === this.landscape?.picture && (this.picture = image) });
        if (src) image.src = src;
      },
    },
  },
  computed: {
    stepsHome() {
      return unpack(Uint16Array, this.landscape.way_home.steps);
    },
    // In whole patches, so that in the rain it is not painted anew for every frame.
    reachInSteps() {
      const { km, patch } = this.landscape.way_home;
      return (patch === 1 ? this.scene.reach : Math.floor(this.scene.reach / patch) * patch) / km;
    },
    beyondReach() {
      const [steps, reach, { side }] = [this.stepsHome, this.reachInSteps, this.landscape.way_home];
      return canvasOf(side, (pixels) => {
        for (let i = 0; i < steps.length; i++) {
          if (steps[i] <= reach || steps[i] === NO_WAY) continue;
          const x = i % side;
          const atRim = (x > 0 && steps[i - 1] <= reach) || (x < side - 1 && steps[i + 1] <= reach) || steps[i - side] <= reach || steps[i + side] <= reach;
          pixels[i] = atRim ? RIM : (x + (i - x) / side) % 6 ? BEYOND : STRIPE;
        }
      });
    },
  },
  methods: {
    // An image whose first pixel is at (0, 0), with so many km to a pixel.
    drawOverMap(pen, { scale, up, toScreen }, image, km) {
      pen.save();
      pen.transform(km * scale, 0, 0, -up * km * scale, ...toScreen(0, 0));
      pen.imageSmoothingEnabled = scale < 2;
      pen.drawImage(image, 0, 0);
      pen.restore();
    },
    drawWater(pen, lens) {
      if (!this.picture || !this.scene.water_level) return;
      pen.globalAlpha = this.dark ? 0.7 : 1;
      this.drawOverMap(pen, lens, waterOn(this.picture, this.scene.water_level), 1);
      pen.globalAlpha = 1;
    },
    drawLandscape(pen, lens, colours) {
      if (!this.picture) return;
      this.drawOverMap(pen, lens, this.picture, 1);
      pen.globalAlpha = this.dark ? 0.5 : 0.25 * Boolean(this.wet);
      pen.fillStyle = this.wet ? colours.wet : colours.land;
      pen.fillRect(0, 0, lens.width, lens.height);
      pen.globalAlpha = 1;
    },
  },
};
