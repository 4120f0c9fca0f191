// What stands on the map: trails, animals, the Ark and the helpers.

const GENDERS = ["", " ♂", " ♀"];
const MOST_LABELS = 120;

const figures = {
  computed: {
    species() {
      return unpack(Uint16Array, this.world.species);
    },
    // x and y by the animal's number; negative where it is not free.
    cells() {
      return unpack(Int16Array, this.scene.animals || "");
    },
    // Where the inspected person or animal is.
    picked() {
      const { kind, number } = this.inspection || {};
      if (kind === "person") return (this.scene.people.find(({ id }) => id === number) || {}).at;
      if (kind === "animal" && this.cells[2 * number] >= 0)
        return [0, 1].map((axis) => this.cells[2 * number + axis] + 0.5);
      return undefined;
    },
  },
  methods: {
    drawTrails(pen, { toScreen }, colours) {
      const points = unpack(Float32Array, this.scene.trails);
      const walkers = this.scene.eye === undefined ? this.scene.people.length : 1;
      pen.beginPath();
      for (let walker = 0; walker < walkers; walker++) {
        for (let i = 2 * walker; i < points.length; i += 2 * walkers) {
          pen[i === 2 * walker ? "moveTo" : "lineTo"](...toScreen(points[i], points[i + 1]));
        }
      }
      Object.assign(pen, { strokeStyle: colours.faint, lineWidth: 1 });
      pen.stroke();
    },
    drawAnimals(pen, { left, top, scale, width, height, labels }, colours) {
      const { cells, species, looks } = this;
      const singled = this.inspection && this.inspection.kind === "species" ? this.inspection.number : -1;
      const growth = Math.max(0.7, Math.min(width, height) / 700);
      const least = Math.min(7, scale / 2.5);
      const specks = new Map(); // by look
      const draw = (x, y, kind, gender, number) => {
        // Those of one cell stand a little apart.
        const px = (x + 0.3 + ((number * 0.618) % 0.4) - left) * scale;
        const py = (top - y - 0.3 - ((number * 0.271) % 0.4)) * scale;
        if (px < -9 || py < -9 || px > width + 9 || py > height + 9) return;
        const radius = Math.max(looks[kind].radius * growth, looks[kind] === SAVED ? least / 1.5 : least);
        const look = looks[kind];
        if (look.shape !== "square" || radius > 2) drawAnimal(pen, look, px, py, radius);
        else (specks.get(look) || specks.set(look, []).get(look)).push(px, py);
        if (kind === singled) {
          circle(pen, [px, py], radius + 5);
          Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 1.5 });
          pen.stroke();
        }
        if (scale >= 22) labels.push([this.world.names[kind] + GENDERS[gender], px + 10, py + 4]);
      };
      for (let i = 0; i < cells.length / 2; i++)
        if (cells[2 * i] >= 0) draw(cells[2 * i], cells[2 * i + 1], species[i], 0, i);
      (this.scene.sightings || []).forEach((sighting, i) => draw(...sighting, i));
      // Most of a large game: on whole pixels, and one colour at a time, they draw far faster.
      for (const [look, spots] of specks) {
        const side = Math.round(2 * Math.max(look.radius * growth, least / 1.5));
        pen.fillStyle = look.colour;
        for (let i = 0; i < spots.length; i += 2)
          pen.fillRect(Math.round(spots[i] - side / 2), Math.round(spots[i + 1] - side / 2), side, side);
      }
    },
    drawArk(pen, { toScreen }, colours) {
      const [x, y] = toScreen(...this.world.ark.map((at) => at + 0.5));
      pen.beginPath();
      for (let point = 0; point < 10; point++) {
        const [radius, angle] = [point % 2 ? 6 : 14, (point * Math.PI) / 5];
        pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
      }
      pen.closePath();
      Object.assign(pen, { fillStyle: colours.gold, strokeStyle: colours.ink, lineWidth: 1 });
      pen.fill();
      pen.stroke();
    },
    drawPeople(pen, { toScreen, scale, width, height, labels }, colours) {
      const sight = this.world.sight * scale;
      const near = sight >= 14;
      const { eye } = this.scene;
      const names = [];
      for (const { id, at, flock, byte } of this.scene.people) {
        const [x, y] = toScreen(...at);
        if (Math.abs(x - width / 2) > width + sight || Math.abs(y - height / 2) > height + sight) continue;
        const signalling = byte !== null && this.layers.signals;
        if (near && (signalling || (this.layers.sight && (eye === undefined || eye === id)))) {
          circle(pen, [x, y], sight);
          Object.assign(pen, {
            strokeStyle: signalling ? colours.gold : colours.faint,
            lineWidth: signalling ? 1.5 : 1,
          });
          pen.stroke();
        }
        if (id) this.drawHelper(pen, x, y, flock, id === this.scene.steered, colours);
        const name = id === this.scene.steered ? "you" : id ? `#${id}` : "Noah";
        if (near) names.push([name + (signalling ? ` “${byte}”` : ""), x + 12, y - 8]);
      }
      labels.unshift(...names);
    },
    // One that would cover an earlier one is left out.
    drawLabels(pen, { labels }, colours) {
      const taken = [];
      for (const [text, x, y] of labels.slice(0, MOST_LABELS)) {
        const right = x + pen.measureText(text).width + 4;
        if (taken.some((box) => x < box.right && box.x < right && Math.abs(y - box.y) < 13)) continue;
        taken.push({ x, y, right });
        write(pen, colours, text, x, y);
      }
    },
    drawHelper(pen, x, y, flock, steered, colours) {
      pen.beginPath();
      [
        [0, -8],
        [7, 5],
        [-7, 5],
      ].forEach(([dx, dy]) => pen.lineTo(x + dx, y + dy));
      pen.closePath();
      Object.assign(pen, {
        fillStyle: steered ? colours.accent : colours.ink,
        strokeStyle: colours.land,
        lineWidth: 1,
      });
      pen.fill();
      pen.stroke();
      flock.forEach((species, i) =>
        drawAnimal(pen, this.looks[species], x + 7 * (i - (flock.length - 1) / 2), y + 10, 3),
      );
    },
    drawMarks(pen, { toScreen }, colours) {
      Object.assign(pen, { strokeStyle: colours.accent, lineWidth: 2 });
      for (const [at, radius] of [
        [this.picked, 15],
        [this.scene.goal, 4],
      ]) {
        if (!at) continue;
        circle(pen, toScreen(...at), radius);
        pen.stroke();
      }
    },
  },
};
