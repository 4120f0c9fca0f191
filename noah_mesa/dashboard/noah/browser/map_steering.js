// Be a helper: where the player wants to walk, and the way home.

import { circle, fill, polygon, stroke, write } from "../../../drawing/browser/pen.js";
import { ARROWS } from "./map_pointer.js";

const STEER_MILLISECONDS = 80;
const ARROW_PIXELS = 70; // from the helper
const ARK_PIXELS = 14; // as large as its star
const ASIDE_PIXELS = 22; // a way that passes this near to the Ark is meant for it
const COURSE_KEYS = { s: "stay", h: "go_home" };
const TAKE_ARROWS = "input:not([type=checkbox]), select, dialog";
const TAKE_LETTERS = "input:is([type=text], [type=search]):not(.noah-steering *), select, dialog";

export const steering = {
  mounted() {
    // The map moves under a still mouse, so the goal is read off it again and again.
    this.steerTimer = setInterval(this.steerToMouse, STEER_MILLISECONDS);
    document.addEventListener("keydown", this.steerByKey);
  },
  beforeDestroy() {
    clearInterval(this.steerTimer);
    document.removeEventListener("keydown", this.steerByKey);
  },
  methods: {
    startSteering() {
      const { kind, number, eye } = this.inspection || {};
      const helper = kind === "person" && number > 0 ? number : 1;
      this.lastGoal = null;
      this.tell("steer", helper);
      this.tell("focus", "person", helper, Boolean(eye));
      if (!this.world.overview) this.follow(true); // or the whole map is what counts
    },
    // The Ark's cell is too small to hit by hand, so a way that leads over its star ends there.
    goalAt(px, py) {
      const { toMap, toScreen } = this.lens();
      const [arkX, arkY] = toScreen(...this.ark);
      if (Math.hypot(arkX - px, arkY - py) < ARK_PIXELS) return this.ark;
      const at = this.positionOf(this.scene.steered);
      if (!at || at.every((km, axis) => Math.floor(km) === this.world.ark[axis])) return toMap(px, py);
      const [x, y] = toScreen(...at);
      const length = Math.hypot(px - x, py - y);
      const ahead = ((arkX - x) * (px - x) + (arkY - y) * (py - y)) / length;
      const aside = Math.abs((arkX - x) * (py - y) - (arkY - y) * (px - x)) / length;
      return ahead < length && aside < Math.min(ASIDE_PIXELS, ahead / 2) ? this.ark : toMap(px, py);
    },
    steerToMouse() {
      if (!this.scene.steered || !this.mouse) return;
      const goal = this.goalAt(...this.mouse);
      if (String(goal) !== this.lastGoal) this.tell("point_at", ...goal);
      this.lastGoal = String(goal);
    },
    setOff(px, py) {
      this.tell("head_for", ...this.goalAt(px, py));
    },
    halt() {
      if (this.scene.steered && this.mouse) this.tell("point_away");
      this.lastGoal = null;
    },
    // Wherever the focus is, since a player has just pressed Play. Fields keep their own keys.
    steerByKey(event) {
      const { key, target } = event;
      if (!this.scene.steered || event.ctrlKey || event.metaKey || event.altKey) return;
      const ours = this.$el.closest(".noah-alone") || this.$el.closest(".noah")?.contains(target);
      const [arrow, course] = [ARROWS[key], COURSE_KEYS[key.toLowerCase()]];
      if (!ours || !(arrow || course) || target.closest(arrow ? TAKE_ARROWS : TAKE_LETTERS)) return;
      event.preventDefault();
      if (event.repeat) return; // a key that is held would walk on over the Ark
      if (arrow) this.steerAlong(...arrow);
      else this.tell(course);
    },
    steerAlong(right, down) {
      const at = this.positionOf(this.scene.steered);
      this.mouse = this.lastGoal = null;
      if (at) this.tell("head_for", at[0] + right * this.world.size, at[1] - this.up * down * this.world.size);
    },
    drawGoal(pen, { toScreen }, colours) {
      circle(pen, toScreen(...this.scene.goal), 4);
      stroke(pen, colours.accent, 2);
    },
    // An arrow beside the helper, once the Ark is near the edge of the view or beyond it.
    drawWayHome(pen, { toScreen, width, height }, colours) {
      const at = this.positionOf(this.scene.steered);
      if (!at) return;
      const [[x, y], [arkX, arkY]] = [toScreen(...at), toScreen(...this.ark)];
      const pixels = Math.hypot(arkX - x, arkY - y);
      if (pixels < Math.min(width, height) / 3) return;
      const [dx, dy] = [(arkX - x) / pixels, (arkY - y) / pixels];
      const point = (ahead, aside) => [x + (ARROW_PIXELS + ahead) * dx - aside * dy, y + (ARROW_PIXELS + ahead) * dy + aside * dx];
      polygon(pen, [point(24, 0), point(0, 10), point(6, 0), point(0, -10)]);
      fill(pen, colours.gold);
      stroke(pen, colours.ink);
      const [labelX, labelY] = point(40, 0);
      write(pen, colours, "Ark", labelX, labelY + 4, "center");
    },
  },
};
