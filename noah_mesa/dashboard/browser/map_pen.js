// Drawing on a canvas. `pen` is its 2D context, and all lengths are in pixels.

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function polygon(pen, corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

function stroke(pen, colour, width = 1, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

// With a rim of the land's colour, so that it can be read over anything.
function write(pen, colours, text, x, y, align = "left") {
  Object.assign(pen, { textAlign: align, lineWidth: 3, strokeStyle: colours.land, fillStyle: colours.ink });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// Each is [text, x, y]. One that would cover an earlier one is left out.
function writeLabels(pen, colours, labels) {
  const taken = [];
  for (const [text, x, y] of labels) {
    const right = x + pen.measureText(text).width + 4;
    if (taken.some((box) => x < box.right && box.x < right && Math.abs(y - box.y) < 13)) continue;
    taken.push({ x, y, right });
    write(pen, colours, text, x, y);
  }
}
