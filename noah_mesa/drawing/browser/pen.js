// Drawing on a canvas. `pen` is its 2D context, and all lengths are in pixels.

export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function polygon(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen, colour, width = 1, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

// The ends of the part of a line that lies `inset` within the view, if any does.
// A canvas would work through every dash of the rest.
export function visiblePart(from, to, { width, height }, inset) {
  let [first, last] = [0, 1];
  for (const [axis, size] of [width, height].entries()) {
    const length = to[axis] - from[axis];
    if (!length && (from[axis] < inset || from[axis] > size - inset)) return null;
    if (!length) continue;
    const edges = [inset, size - inset].map((edge) => (edge - from[axis]) / length);
    [first, last] = [Math.max(first, Math.min(...edges)), Math.min(last, Math.max(...edges))];
  }
  return first > last ? null : [first, last].map((share) => from.map((at, axis) => at + share * (to[axis] - at)));
}

// With a rim of the land's colour, so that it can be read over anything.
export function write(pen, colours, text, x, y, align = "left") {
  Object.assign(pen, { textAlign: align, lineWidth: 3, strokeStyle: colours.land, fillStyle: colours.ink });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// Each is [text, x, y]. One that would cover an earlier one is left out.
export function writeLabels(pen, colours, labels) {
  const taken = [];
  for (const [text, x, y] of labels) {
    const right = x + pen.measureText(text).width + 4;
    if (taken.some((box) => x < box.right && box.x < right && Math.abs(y - box.y) < 13)) continue;
    taken.push({ x, y, right });
    write(pen, colours, text, x, y);
  }
}

// For a part whose `$refs.canvas` fills `$refs.room`, and shows its `scene` by its `draw()`.
export const sized = {
  data: () => ({ width: 1, height: 1 }),
  mounted() {
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: Math.floor(contentRect.width) || 1, height: Math.floor(contentRect.height) || 1 });
    });
    this.observer.observe(this.$refs.room);
  },
  beforeDestroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.request);
  },
  methods: {
    // Frames that come faster than the screen can show them are skipped.
    drawSoon() {
      cancelAnimationFrame(this.request);
      this.request = requestAnimationFrame(() => {
        this.draw();
        this.$refs.canvas.dataset.turn = this.scene.turn; // for whoever waits for a frame, as the benchmark does
      });
    },
    newPen() {
      const { canvas } = this.$refs;
      const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const pen = canvas.getContext("2d", { alpha: false });
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      return Object.assign(pen, { font: "12px Roboto, sans-serif", lineJoin: "round" });
    },
  },
};
