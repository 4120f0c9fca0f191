// Water that has risen over a landscape. `with_levels` in analysis/landscapes.py says where it goes.

const [SHALLOW, DEEP, DEPTHS] = [[0x5c, 0xb0, 0xe6], [0x1f, 0x66, 0xb0], 12];
const kept = new WeakMap(); // by picture

function read(picture) {
  const { width, height } = picture;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  return { pen, land: pen.getImageData(0, 0, width, height).data, level: null };
}

// A canvas of the picture's size, which is clear where the land is dry.
export function waterOn(picture, level) {
  if (!kept.has(picture)) kept.set(picture, read(picture));
  const water = kept.get(picture);
  if (water.level !== level) {
    const shades = Array.from({ length: level }, (_, depth) => {
      const share = Math.min(1, depth / DEPTHS);
      return [...SHALLOW.map((start, i) => start + (DEEP[i] - start) * share), 255];
    });
    const image = new ImageData(picture.width, picture.height);
    for (let i = 0; i < water.land.length; i += 4) {
      const own = 255 - water.land[i + 3];
      if (own && own <= level) image.data.set(shades[level - own], i);
    }
    water.pen.putImageData(image, 0, 0);
    water.level = level;
  }
  return water.pen.canvas;
}
