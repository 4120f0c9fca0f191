// What lies under the figures: the land, the searched ground, the rain, rings and the scale bar.

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function write(pen, colours, text, x, y, align = "left") {
  Object.assign(pen, { textAlign: align, lineWidth: 3, strokeStyle: colours.land, fillStyle: colours.ink });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

const groundwork = {
  computed: {
    // One pixel for each patch, from Python's one bit.
    searched() {
      const side = this.world.patches;
      const image = new ImageData(side, side);
      const pixels = new Uint32Array(image.data.buffer);
      const [bits, tint] = [unpack(Uint8Array, this.ground), this.dark ? 0x30a0e0b0 : 0x3858a878];
      for (let byte = 0; byte < bits.length; byte++) {
        for (let bit = 0; bits[byte] && bit < 8; bit++) {
          if (bits[byte] & (128 >> bit)) pixels[8 * byte + bit] = tint;
        }
      }
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      canvas.getContext("2d").putImageData(image, 0, 0);
      return canvas;
    },
  },
  methods: {
    // The ground costs more than all that stands on it, and seldom changes, so a copy is kept.
    drawGround(pen, lens, colours) {
      const { canvas } = pen;
      const { scene, layers } = this;
      const eye = scene.eye !== undefined && String(scene.people[0].at);
      const inputs = [
        this.world,
        this.ground,
        eye,
        scene.raining,
        layers.rain,
        layers.searched,
        colours.land,
        lens.left,
        lens.top,
        lens.scale,
        canvas.width,
        canvas.height,
      ];
      if (!this.kept || inputs.some((input, i) => input !== this.kept.inputs[i])) {
        const copy = Object.assign(this.kept ? this.kept.copy : document.createElement("canvas"), {
          width: canvas.width,
          height: canvas.height,
        });
        const copyPen = copy.getContext("2d", { alpha: false });
        copyPen.setTransform(pen.getTransform());
        this.drawLand(copyPen, lens, colours);
        this.kept = { inputs, copy };
      }
      pen.drawImage(this.kept.copy, 0, 0, lens.width, lens.height);

      const { size, ark } = this.world;
      pen.save();
      pen.beginPath();
      pen.rect(
        ...lens.toScreen(0, size).map(Math.round),
        ...[size, size].map((km) => Math.round(km * lens.scale)),
      );
      pen.clip();
      this.drawRings(pen, lens.toScreen(ark[0] + 0.5, ark[1] + 0.5), lens.scale, colours);
      pen.restore();
    },
    drawLand(pen, lens, colours) {
      const { size, patch, patches, sight } = this.world;
      const { scale, toScreen } = lens;
      const [x, y] = toScreen(0, size);
      pen.fillStyle = colours.card;
      pen.fillRect(0, 0, lens.width, lens.height);
      pen.beginPath();
      pen.rect(x, y, size * scale, size * scale);
      Object.assign(pen, {
        fillStyle: this.scene.raining && this.layers.rain ? colours.wet : colours.land,
        strokeStyle: colours.faint,
        lineWidth: 1,
      });
      pen.fill();
      pen.stroke();
      pen.save();
      pen.clip();
      if (this.scene.eye !== undefined) {
        pen.fillStyle = colours.fog;
        pen.fill();
        circle(pen, toScreen(...this.scene.people[0].at), sight * scale);
        pen.fillStyle = colours.land;
        pen.fill();
      } else if (this.layers.searched) {
        pen.save();
        pen.transform(patch * scale, 0, 0, -patch * scale, ...toScreen(0, 0));
        pen.imageSmoothingEnabled = scale < 2;
        pen.drawImage(this.searched, 0, 0, patches, patches);
        pen.restore();
      }
      if (scale >= 12) this.drawCells(pen, lens, colours);
      if (this.scene.raining && this.layers.rain) this.drawRain(pen, lens, colours);
      pen.restore();
    },
    drawCells(pen, { left, top, scale, width, height }, colours) {
      pen.fillStyle = colours.line;
      for (let x = (Math.ceil(left) - left) * scale; x < width; x += scale)
        pen.fillRect(Math.round(x), 0, 1, height);
      for (let y = (top - Math.floor(top)) * scale; y < height; y += scale)
        pen.fillRect(0, Math.round(y), width, 1);
    },
    drawRain(pen, { width, height }, colours) {
      pen.beginPath();
      for (let drop = 0; drop < 90; drop++) {
        const [x, y] = [((drop * 0.7549) % 1) * width, ((drop * 0.5698) % 1) * height];
        pen.moveTo(x, y);
        pen.lineTo(x - 4, y + 11);
      }
      Object.assign(pen, { strokeStyle: colours.rain, lineWidth: 1, globalAlpha: 0.6 });
      pen.stroke();
      pen.globalAlpha = 1;
    },
    drawRings(pen, ark, scale, colours) {
      const farthest = Math.hypot(...this.world.ark.map((at) => Math.max(at, this.world.size - at)));
      if (this.layers.reach && this.scene.reach < farthest) {
        circle(pen, ark, this.scene.reach * scale);
        pen.rect(-1, -1, this.width + 2, this.height + 2);
        Object.assign(pen, { fillStyle: colours.rain, globalAlpha: 0.25 });
        pen.fill("evenodd");
        circle(pen, ark, this.scene.reach * scale);
        Object.assign(pen, { strokeStyle: colours.accent, globalAlpha: 1, lineWidth: 1.5 });
        pen.setLineDash([7, 5]);
        pen.stroke();
        pen.setLineDash([]);
      }
      for (const [km, share] of this.scene.rings) {
        circle(pen, ark, km * scale);
        Object.assign(pen, { strokeStyle: colours.good, lineWidth: 2 });
        pen.setLineDash([2, 3]);
        pen.stroke();
        pen.setLineDash([]);
        const inside = share === null ? "" : `: ${Math.round(100 * share)}%`;
        if (scale > 1) write(pen, colours, `${km} km${inside}`, ark[0], ark[1] - km * scale - 4, "center");
      }
    },
    drawScaleBar(pen, { scale, height, toScreen }, colours) {
      const power = 10 ** Math.floor(Math.log10(110 / scale));
      const km = [5, 2, 1].map((digit) => digit * power).find((length) => length * scale <= 110);
      const [x, y] = [Math.max(0, toScreen(0, 0)[0]) + 10, Math.min(height, toScreen(0, 0)[1]) - 10];
      write(pen, colours, `${km} km`, x, y - 6);
      pen.fillRect(x, y, km * scale, 2);
    },
  },
};
