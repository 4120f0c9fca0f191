// Thousands of animals, written straight into pixels. The pen takes ten times as long for them.

const SAMPLES = [-0.375, -0.125, 0.125, 0.375]; // across a pixel, for smooth edges
// The shapes of `drawAnimal`: whether they cover a point, in radii right of and below the middle.
const COVERS = {
  circle: (x, y) => x * x + y * y <= 1,
  diamond: (x, y) => x + y <= 1,
  cross: (x, y) => Math.max(x, y) <= 1 && Math.min(x, y) <= 1 / 3,
  square: (x, y) => Math.max(x, y) <= 1,
};

// Its pixels, and how far along in memory each lies from the first.
function stampOf({ shape, colour }, exactRadius, rowLength) {
  const radius = shape === "square" ? Math.max(1, Math.round(2 * exactRadius)) / 2 : exactRadius; // crisp
  const side = Math.ceil(2 * radius);
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const across = (pixel) => SAMPLES.map((sample) => Math.abs(pixel + 0.5 + sample - side / 2) / radius);
  const [offsets, pixels] = [[], []];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const covered = across(column).flatMap((x) => across(row).filter((y) => COVERS[shape](x, y))).length;
      if (!covered) continue;
      offsets.push(row * rowLength + column);
      pixels.push((Math.round((255 * covered) / SAMPLES.length ** 2) << 24) | (blue << 16) | (green << 8) | red);
    }
  }
  return { side, offsets: Int32Array.from(offsets), pixels: Uint32Array.from(pixels) };
}

// A clear sheet to stamp on, as large as the pen's canvas and `margin` beyond it on every side.
export function newSheet({ canvas: { width, height } }, margin) {
  const ratio = devicePixelRatio;
  const border = Math.ceil(margin * ratio);
  const image = new ImageData(width + 2 * border, height + 2 * border);
  const [sheet, rowLength] = [new Uint32Array(image.data.buffer), image.width];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const stamps = new Map();
  return {
    fits: (pen) => pen.canvas.width === width && pen.canvas.height === height && ratio === devicePixelRatio,
    stampFor(look, radius) {
      const key = `${look.shape} ${look.colour} ${radius.toFixed(1)}`;
      if (!stamps.has(key)) stamps.set(key, stampOf(look, radius * ratio, rowLength));
      return stamps.get(key);
    },
    press({ side, offsets, pixels }, x, y) {
      const first = Math.round(y * ratio + border - side / 2) * rowLength + Math.round(x * ratio + border - side / 2);
      for (let i = 0; i < offsets.length; i++) {
        const at = first + offsets[i];
        if (pixels[i] >>> 24 >= sheet[at] >>> 24) sheet[at] = pixels[i]; // the more opaque wins
      }
    },
    // Leaves the sheet clear again.
    printWith(pen) {
      canvas.getContext("2d").putImageData(image, -border, -border);
      pen.drawImage(canvas, 0, 0, width / ratio, height / ratio);
      sheet.fill(0);
    },
  };
}
