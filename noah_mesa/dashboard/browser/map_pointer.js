// What the mouse and the keyboard do on the map: pan, zoom, pick and steer.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICK_PIXELS = 16;
const STEER_MILLISECONDS = 80;

const pointer = {
  data: () => ({ gathering: true }),
  mounted() {
    // The map moves under a still mouse, so the goal is read off it again and again.
    this.steering = setInterval(this.steerToMouse, STEER_MILLISECONDS);
  },
  beforeDestroy() {
    clearInterval(this.steering);
  },
  methods: {
    press(event) {
      this.drag = { from: [event.offsetX, event.offsetY], moved: false };
      event.target.setPointerCapture(event.pointerId);
    },
    move(event) {
      this.mouse = [event.offsetX, event.offsetY];
      if (!this.drag) return;
      const [dx, dy] = this.drag.from.map((from, axis) => from - this.mouse[axis]);
      if (!this.drag.moved && Math.hypot(dx, dy) < 4) return;
      this.drag = { from: this.mouse, moved: true };
      this.panBy(dx, dy);
    },
    release(event) {
      if (this.drag && !this.drag.moved && !this.scene.steered)
        this.pick(event.offsetX, event.offsetY, PICK_PIXELS);
      this.drag = null;
    },
    leave() {
      this.mouse = this.drag = null;
    },
    wheel(event) {
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoomBy(Math.exp(-pixels / 400), [event.offsetX, event.offsetY]);
    },
    key(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const arrow = ARROWS[event.key];
      const action = arrow
        ? () => (this.scene.steered ? this.steerAlong(arrow) : this.panBy(60 * arrow[0], 60 * arrow[1]))
        : {
            "+": () => this.zoomBy(1.5),
            "=": () => this.zoomBy(1.5),
            "-": () => this.zoomBy(1 / 1.5),
            0: this.showAll,
            Enter: () => this.pick(this.width / 2, this.height / 2, Infinity),
            Escape: () => this.inspect("", 0),
          }[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    },
    pick(px, py, within) {
      if (this.scene.eye !== undefined) return;
      const { cells, scale } = this;
      const [x, y] = this.lens().toMap(px, py);
      let best = { kind: "", number: 0, pixels: within };
      const consider = (kind, number, atX, atY, bonus) => {
        const pixels = Math.hypot(atX - x, atY - y) * scale - bonus;
        if (pixels < best.pixels) best = { kind, number, pixels };
      };
      // The larger a figure is drawn, the sooner it is hit.
      consider("person", 0, this.world.ark[0] + 0.5, this.world.ark[1] + 0.5, 10);
      this.scene.people.slice(1).forEach(({ id, at }) => consider("person", id, ...at, 7));
      for (let i = 0; i < cells.length / 2; i++)
        if (cells[2 * i] >= 0) consider("animal", i, cells[2 * i] + 0.5, cells[2 * i + 1] + 0.5, 0);
      this.inspect(best.kind, best.number);
    },
    inspect(kind, number) {
      this.follow(false);
      this.tell("focus", kind, number, false);
    },
    setEye(on) {
      this.tell("focus", "person", this.inspection.number, on);
      if (!on) return;
      this.follow(true);
      this.closeIn(0.6);
    },
    steer() {
      if (this.scene.steered) return this.tell("steer", null);
      const { kind, number, eye } = this.inspection || {};
      const helper = (kind === "person" && number) || 1;
      this.gathering = true;
      this.tell("steer", helper);
      this.tell("focus", "person", helper, Boolean(eye));
      if (!this.scene.rings.length) this.follow(true); // a herd is driven from above
    },
    headFor(goal) {
      this.tell("head_for", goal, this.gathering);
    },
    steerToMouse() {
      if (!this.scene.steered || !this.mouse) return;
      const goal = this.lens().toMap(...this.mouse);
      if (String(goal) !== this.lastGoal) this.headFor(goal);
      this.lastGoal = String(goal);
    },
    steerAlong([dx, dy]) {
      const me = this.scene.people.find(({ id }) => id === this.scene.steered);
      this.mouse = null;
      if (me) this.headFor([me.at[0] + dx * this.world.size, me.at[1] - dy * this.world.size]);
    },
  },
};
