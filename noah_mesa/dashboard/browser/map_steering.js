// Be a helper: where the player wants to walk, and the way home.

const STEER_MILLISECONDS = 80;
const ARROW_PIXELS = 70; // from the helper

const steering = {
  mounted() {
    // The map moves under a still mouse, so the goal is read off it again and again.
    this.steerTimer = setInterval(this.steerToMouse, STEER_MILLISECONDS);
  },
  beforeDestroy() {
    clearInterval(this.steerTimer);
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
    steerToMouse() {
      if (!this.scene.steered || !this.mouse) return;
      const goal = this.lens().toMap(...this.mouse);
      if (String(goal) !== this.lastGoal) this.tell("head_for", ...goal);
      this.lastGoal = String(goal);
    },
    steerAlong(right, down) {
      const at = this.positionOf(this.scene.steered);
      this.mouse = null;
      if (at) this.tell("head_for", at[0] + right * this.world.size, at[1] - down * this.world.size);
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
