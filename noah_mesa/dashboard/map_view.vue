<template>
  <div class="noah-map">
    <div ref="room" class="noah-map-room">
      <canvas ref="canvas" role="img" aria-label="Map of the Ark, the helpers and the animals"></canvas>
    </div>
    <div class="noah-legend">
      <span><b :style="{color: colours.ark}">★</b> Ark</span>
      <span><b :style="{color: colours.helper}">▲</b> helper, with the size of its flock</span>
    </div>
    <div class="noah-legend">
      <span>Animals, by population:</span>
      <span v-for="look in looks" :key="look.label">
        <i :style="{background: look.colour, padding: look.radius + 0.5 + 'px'}"></i> {{ look.label }}
      </span>
    </div>
  </div>
</template>

<script>
module.exports = {
  mounted() {
    this.observer = new ResizeObserver(() => this.drawSoon());
    this.observer.observe(this.$refs.room);
  },
  beforeDestroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.request);
  },
  watch: {
    scene() {
      this.drawSoon();
    },
  },
  methods: {
    // Frames that come faster than the screen can show them are skipped.
    drawSoon() {
      cancelAnimationFrame(this.request);
      this.request = requestAnimationFrame(() => this.draw());
    },
    draw() {
      const { canvas, room } = this.$refs;
      const side = Math.min(room.clientWidth, room.clientHeight);
      const pixels = Math.round(side * devicePixelRatio);
      if (canvas.width !== pixels || canvas.height !== pixels) {
        canvas.width = canvas.height = pixels;
        canvas.style.width = canvas.style.height = `${side}px`;
      }
      const pen = canvas.getContext("2d");
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      pen.font = "12px Roboto, sans-serif";
      const km = side / this.scene.size;
      const at = (x, y) => [x * km, side - y * km]; // y runs upward, as in the figures
      const helpers = this.unpack(Float32Array, this.scene.helpers);

      this.drawGround(pen, side);
      this.drawTrails(pen, at, helpers);
      this.drawAnimals(pen, at, side);
      this.drawArk(pen, at);
      this.drawHelpers(pen, at, helpers);
      this.drawScale(pen, side, km);
    },
    unpack(Type, view) {
      return new Type(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
    },
    drawGround(pen, side) {
      pen.fillStyle = "#fbfaf4";
      pen.fillRect(0, 0, side, side);
      if (this.scene.raining) {
        pen.fillStyle = `${this.colours.rain}30`;
        pen.fillRect(0, 0, side, side);
      }
    },
    drawTrails(pen, at, helpers) {
      const trails = this.unpack(Float32Array, this.scene.trails);
      const count = helpers.length / 3;
      pen.beginPath();
      for (let helper = 0; helper < count; helper++) {
        pen.moveTo(...at(helpers[3 * helper], helpers[3 * helper + 1]));
        for (let i = trails.length - 2 * (count - helper); i >= 0; i -= 2 * count) {
          pen.lineTo(...at(trails[i], trails[i + 1]));
        }
      }
      pen.strokeStyle = this.colours.trail;
      pen.lineWidth = 1;
      pen.stroke();
    },
    drawAnimals(pen, at, side) {
      const animals = this.unpack(Int16Array, this.scene.animals);
      const zoom = Math.sqrt(side / 650);
      for (let kind = this.looks.length - 1; kind >= 0; kind--) { // the rare on top
        const radius = this.looks[kind].radius * zoom;
        pen.fillStyle = this.looks[kind].colour;
        for (let i = 0; i < animals.length; i += 3) {
          if (animals[i + 2] !== kind) continue;
          const [x, y] = at(animals[i] + 0.5, animals[i + 1] + 0.5);
          if (radius < 2) { // this small a square passes for a dot, and is far quicker
            pen.fillRect(x - 0.85 * radius, y - 0.85 * radius, 1.7 * radius, 1.7 * radius);
          } else {
            pen.beginPath();
            pen.arc(x, y, radius, 0, 2 * Math.PI);
            pen.fill();
          }
        }
      }
    },
    drawArk(pen, at) {
      const [x, y] = at(this.scene.ark[0] + 0.5, this.scene.ark[1] + 0.5);
      this.drawShape(pen, x, y, Array(5).fill([16, 7]).flat(), this.colours.ark, "black");
    },
    drawHelpers(pen, at, helpers) {
      for (let i = 0; i < helpers.length; i += 3) {
        const [x, y] = at(helpers[i], helpers[i + 1]);
        this.drawShape(pen, x, y, [7, 7, 7], this.colours.helper, "white");
        if (helpers[i + 2]) pen.fillText(helpers[i + 2], x + 6, y - 2);
      }
    },
    // A polygon with a corner at each of these distances, the first straight up.
    drawShape(pen, x, y, distances, fill, outline) {
      pen.beginPath();
      distances.forEach((distance, corner) => {
        const angle = (2 * Math.PI * corner) / distances.length;
        pen.lineTo(x + distance * Math.sin(angle), y - distance * Math.cos(angle));
      });
      pen.closePath();
      pen.fillStyle = fill;
      pen.strokeStyle = outline;
      pen.fill();
      pen.stroke();
    },
    drawScale(pen, side, km) {
      const length = this.scene.size / 10;
      pen.fillStyle = "black";
      pen.fillRect(12, side - 14, length * km, 2);
      pen.fillText(`${length} km`, 12, side - 19);
    },
  },
};
</script>
