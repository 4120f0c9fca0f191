// What the mouse, fingers and the keyboard do on the map: pan, zoom and pick.

import { watchGestures } from "../../../drawing/browser/gestures.js";
import { unpack } from "../../../drawing/browser/packing.js";
import { circle, stroke } from "../../../drawing/browser/pen.js";
import { spotX, spotY } from "./map_animals.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICK_PIXELS = 16;
const FINGER_PIXELS = 24;
const RING_PIXELS = 12;
const PAN_PIXELS = 60;

export const pointer = {
  computed: {
    // Where the inspected person or animal is.
    picked() {
      const { kind, number, at } = this.inspection || {};
      return kind === "person" ? this.positionOf(number) : at;
    },
  },
  mounted() {
    this.stopWatching = watchGestures(this.$refs.canvas, { tap: this.tap, drag: this.drag, pinch: this.zoomBy, scrolls: true });
  },
  beforeDestroy() {
    this.stopWatching();
  },
  methods: {
    press(event) {
      this.drift = [0, 0];
      this.hover(event);
    },
    // A finger points at nothing: it is scrolling or pinching, unless it taps.
    hover({ pointerType, offsetX, offsetY }) {
      this.mouse = pointerType === "touch" ? null : [offsetX, offsetY];
    },
    leave() {
      this.halt();
      this.mouse = null;
    },
    tap(px, py, byFinger) {
      if (this.aim === "cell") this.tell("point", ...this.lens().toMap(px, py));
      else if (this.scene.steered && !this.aim) this.setOff(px, py);
      else this.pick(px, py, byFinger ? FINGER_PIXELS : PICK_PIXELS);
    },
    drag(dx, dy, byFinger) {
      this.drift = [this.drift[0] + dx, this.drift[1] + dy];
      // A player's hand is never still, nor is the middle of a pinch. Neither must drag the map off whom it follows.
      const isAstray = this.scene.steered || (byFinger && Math.hypot(...this.drift) < PAN_PIXELS);
      if (!(this.following && isAstray)) this.panBy(-dx, -dy);
    },
    key(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const { key } = event;
      const arrow = ARROWS[key];
      if (arrow && this.scene.steered) return; // `steerByKey` has it
      if (arrow) this.panBy(PAN_PIXELS * arrow[0], PAN_PIXELS * arrow[1]);
      else if (key === "+" || key === "=") this.zoomBy(1.5);
      else if (key === "-") this.zoomBy(1 / 1.5);
      else if (key === "0") this.showAll();
      else if (key === "Enter" && this.aim === "cell") this.tap(this.width / 2, this.height / 2);
      else if (key === "Enter") this.pick(this.width / 2, this.height / 2, Infinity);
      else if (key === "Escape" && this.marked) this.tell("unmark");
      else if (key === "Escape") this.inspect("", 0);
      else return;
      event.preventDefault();
    },
    pick(px, py, within) {
      if (this.throughEye) return;
      const { cells, scale, speciesByNumber, marked, layers } = this;
      const [x, y] = this.lens().toMap(px, py);
      let best = { kind: "", number: 0, pixels: within };
      const consider = (kind, number, atX, atY, bonus) => {
        const pixels = Math.hypot(atX - x, atY - y) * scale - bonus;
        if (pixels < best.pixels) best = { kind, number, pixels };
      };
      // The larger a figure is drawn, the sooner it is hit.
      consider("person", 0, ...this.ark, 10);
      this.scene.people.forEach(({ id, at }) => id && consider("person", id, ...at, 7));
      for (const layer of this.scene.others?.layers ?? []) {
        const [ids, points] = [unpack(Int32Array, layer.ids), unpack(Float32Array, layer.points)];
        ids.forEach((id, i) => consider("agent", id, ...this.fromBoard(points[2 * i], points[2 * i + 1]), 6));
      }
      for (let i = 0; i < cells.length / 2; i++) {
        const isMarked = speciesByNumber[i] === marked?.number;
        if (cells[2 * i] < 0 || !(isMarked || layers.animals)) continue;
        const [atX, atY] = [spotX(cells[2 * i], i), spotY(cells[2 * i + 1], i)];
        // A ring covers whatever lies under it.
        const isInRing = isMarked && Math.hypot(atX - x, atY - y) * scale < RING_PIXELS;
        consider("animal", i, atX, atY, isInRing ? 2 * RING_PIXELS : 0);
      }
      this.inspect(best.kind, best.number);
    },
    inspect(kind, number) {
      const eye = this.throughEye && kind === "person"; // it goes over to the next person
      if (kind || !this.scene.steered) this.follow(eye);
      this.tell("focus", kind, number, eye);
    },
    setEye(on) {
      this.tell("focus", "person", this.inspection.number, on);
      if (!on) return;
      this.follow(true);
      this.closeIn(0.6);
    },
    drawPicked(pen, { toScreen }, colours) {
      circle(pen, toScreen(...this.picked), 15);
      stroke(pen, colours.accent, 2);
    },
  },
};
