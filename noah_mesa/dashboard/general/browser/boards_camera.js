// Which part of the boards is in view. They fill the canvas until two fingers zoom in.

import { watchGestures } from "../../../drawing/browser/gestures.js";
import { placed } from "../../../drawing/browser/layers.js";

const CLOSEST = 90; // pixels to a cell

export const camera = {
  // `corner` is where the view begins, as shares of the whole, so that it outlasts a turn of the phone.
  data: () => ({ zoom: 1, corner: [0, 0] }),
  computed: {
    wholePlaces() {
      return placed(this.scene.boards, this.width, this.height);
    },
    places() {
      const [left, top] = [this.corner[0] * this.width, this.corner[1] * this.height];
      return this.wholePlaces.map(({ cell, x, y }) => ({ cell: cell * this.zoom, x: (x - left) * this.zoom, y: (y - top) * this.zoom }));
    },
  },
  mounted() {
    const drag = (dx, dy, byFinger) => byFinger && this.panBy(-dx, -dy);
    this.stopWatching = watchGestures(this.$refs.canvas, { drag, pinch: this.zoomBy, scrolls: true, wheel: false });
  },
  beforeDestroy() {
    this.stopWatching();
  },
  methods: {
    // What is under the pixel stays there.
    zoomBy(factor, [px, py]) {
      const zoom = Math.max(1, Math.min(this.zoom * factor, CLOSEST / (this.wholePlaces[0]?.cell ?? CLOSEST)));
      const growth = zoom / this.zoom - 1;
      this.zoom = zoom;
      this.panBy(px * growth, py * growth);
    },
    panBy(dx, dy) {
      const shift = [dx / this.width, dy / this.height];
      this.corner = this.corner.map((share, axis) => Math.max(0, Math.min(1 - 1 / this.zoom, share + shift[axis] / this.zoom)));
      this.pointer = null; // its words were for another place
    },
    showAll() {
      Object.assign(this, { zoom: 1, corner: [0, 0], pointer: null });
    },
  },
};
