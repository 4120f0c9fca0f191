// What the mouse and the keyboard do on the map: pan, zoom and pick.

import { circle, stroke } from "../../browser/pen.js";
import { middleOf } from "./map_camera.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICK_PIXELS = 16;
const PAN_PIXELS = 60;

export const pointer = {
  computed: {
    // Where the inspected person or animal is.
    picked() {
      const { kind, number, at } = this.inspection || {};
      return kind === "person" ? this.positionOf(number) : at;
    },
  },
  methods: {
    press(event) {
      this.mouse = [event.offsetX, event.offsetY];
      this.drag = { from: this.mouse, moved: false };
      event.target.setPointerCapture(event.pointerId);
    },
    move(event) {
      this.mouse = [event.offsetX, event.offsetY];
      // A player's hand is never still, and must not drag the map off the helper.
      if (!this.drag || (this.scene.steered && this.following)) return;
      const [dx, dy] = this.drag.from.map((from, axis) => from - this.mouse[axis]);
      if (!this.drag.moved && Math.hypot(dx, dy) < 4) return;
      this.drag = { from: this.mouse, moved: true };
      this.panBy(dx, dy);
    },
    release(event) {
      const clicked = this.drag && !this.drag.moved;
      if (clicked && this.scene.steered) this.setOff(event.offsetX, event.offsetY);
      else if (clicked) this.pick(event.offsetX, event.offsetY, PICK_PIXELS);
      this.drag = null;
    },
    leave(event) {
      if (event.pointerType !== "touch") this.halt(); // a finger leaves with every tap
      this.mouse = this.drag = null;
    },
    wheel(event) {
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoomBy(Math.exp(-pixels / 400), [event.offsetX, event.offsetY]);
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
      else if (key === "Enter") this.pick(this.width / 2, this.height / 2, Infinity);
      else if (key === "Escape" && this.marked) this.tell("unmark");
      else if (key === "Escape") this.inspect("", 0);
      else return;
      event.preventDefault();
    },
    pick(px, py, within) {
      if (this.throughEye) return;
      const { cells, scale } = this;
      const [x, y] = this.lens().toMap(px, py);
      let best = { kind: "", number: 0, pixels: within };
      const consider = (kind, number, atX, atY, bonus) => {
        const pixels = Math.hypot(atX - x, atY - y) * scale - bonus;
        if (pixels < best.pixels) best = { kind, number, pixels };
      };
      // The larger a figure is drawn, the sooner it is hit.
      consider("person", 0, ...this.ark, 10);
      this.scene.people.slice(1).forEach(({ id, at }) => consider("person", id, ...at, 7));
      for (let i = 0; i < cells.length / 2; i++)
        if (cells[2 * i] >= 0) consider("animal", i, ...middleOf(cells[2 * i], cells[2 * i + 1]), 0);
      this.inspect(best.kind, best.number);
    },
    inspect(kind, number) {
      if (kind || !this.scene.steered) this.follow(false);
      this.tell("focus", kind, number, false);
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
