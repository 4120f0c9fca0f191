// Which part of the map is in view. y runs upward, as in the figures, but downward in a map file.

const CLOSEST = 90; // pixels to a cell

export const middleOf = (cellX, cellY) => [cellX + 0.5, cellY + 0.5];

export const camera = {
  // A zoom of 1 shows the whole map.
  data: () => ({ zoom: 1, pannedTo: null, following: false }),
  computed: {
    up() {
      return this.landscape?.y_down ? -1 : 1;
    },
    wholeScale() {
      return Math.max(1, Math.min(this.width, this.height) - 2) / this.world.size;
    },
    scale() {
      return this.zoom * this.wholeScale;
    },
    centre() {
      const { size } = this.world;
      const followed = this.following && (this.picked || this.positionOf(this.scene.steered));
      if (followed) return followed;
      // The map stays in view, and in the middle if all of it fits.
      return [this.width, this.height].map((pixels, axis) => {
        const half = Math.min(size, pixels / this.scale) / 2;
        return Math.max(half, Math.min(size - half, this.pannedTo ? this.pannedTo[axis] : size / 2));
      });
    },
  },
  methods: {
    // A snapshot, since reading Vue's data is slow when done for each of 10,000 animals.
    lens() {
      const { scale, width, height, centre, up } = this;
      const [left, top] = [centre[0] - width / 2 / scale, centre[1] + (up * height) / 2 / scale];
      return {
        scale,
        width,
        height,
        left,
        top,
        up,
        toScreen: (x, y) => [(x - left) * scale, up * (top - y) * scale],
        toMap: (px, py) => [left + px / scale, top - (up * py) / scale],
      };
    },
    // What is under the pixel `about` stays there.
    zoomBy(factor, about) {
      const [px, py] = about || [this.width / 2, this.height / 2];
      const [x, y] = this.lens().toMap(px, py);
      this.zoom = Math.max(1, Math.min(this.zoom * factor, CLOSEST / this.wholeScale));
      this.pannedTo = [x - (px - this.width / 2) / this.scale, y + (this.up * (py - this.height / 2)) / this.scale];
    },
    panBy(dx, dy) {
      this.pannedTo = [this.centre[0] + dx / this.scale, this.centre[1] - (this.up * dy) / this.scale];
      this.following = false;
    },
    showAll() {
      Object.assign(this, { zoom: 1, pannedTo: null, following: false });
    },
    // A new game begins on the Ark, and the place of the last one may be bare.
    showStart() {
      const [x, y] = this.lens().toScreen(...this.ark);
      if (x < 0 || y < 0 || x > this.width || y > this.height) this.showAll();
    },
    // Near enough that a sight circle fills this share of the view.
    closeIn(share) {
      const wanted = (share * Math.min(this.width, this.height)) / (2 * this.world.sight + 2);
      if (wanted > this.scale) this.zoomBy(wanted / this.scale);
    },
    follow(on) {
      this.pannedTo = [...this.centre];
      this.following = on;
      if (on) this.closeIn(0.15);
    },
  },
};
