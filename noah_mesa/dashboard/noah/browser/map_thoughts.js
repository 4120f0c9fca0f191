// What the inspected person's strategy has in mind: its goal, its marks, and where it wrote a note.

import { circle, fill, polygon, stroke, visiblePart } from "../../../drawing/browser/pen.js";

const MARGIN = 10; // pixels from the edge, for a goal that is out of view
const LONGEST_LABEL = 32;

const cut = (text) => ([...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL - 1).join("")}…` : text);

// With a rim of the land's colour, so that it stands out among thousands of animals.
function rimmed(pen, colours, colour, width, dashes) {
  stroke(pen, colours.land, width + 3, dashes);
  stroke(pen, colour, width, dashes);
}

// To the right of its point, or to the left where the edge is near.
function beside(pen, { width, height }, words, [x, y], gap) {
  const text = cut(words);
  const length = pen.measureText(text).width;
  return [text, x + gap + length < width ? x + gap : Math.max(2, x - gap - length), Math.max(12, Math.min(height - 4, y + 4))];
}

const inView = ({ width, height }, [x, y]) => x >= 0 && y >= 0 && x <= width && y <= height;

export const thoughts = {
  data: () => ({ pointedNote: null }), // its place in the inspector's list
  watch: {
    // A row that goes away never reports that the mouse has left it.
    "notes.length"(length) {
      if (this.pointedNote >= length) this.pointedNote = null;
    },
  },
  methods: {
    // Returns their labels.
    drawThought(pen, lens, colours) {
      const { goal, path, marks } = this.scene.thought;
      const labels = marks.flatMap((mark) => this.drawMark(pen, lens, colours, ...mark));
      if (!goal || !this.picked) return labels;
      const bends = [this.picked, ...path.slice(0, -1)];
      pen.beginPath();
      for (const bend of bends) pen.lineTo(...lens.toScreen(...bend));
      rimmed(pen, colours, colours.ink, 1.5, [6, 4]);
      labels.unshift(...this.drawWayToGoal(pen, lens, colours, bends.at(-1), path.at(-1) ?? goal));
      return labels;
    },
    drawMark(pen, lens, colours, points, label, km) {
      const spots = points.map((point) => lens.toScreen(...point));
      const [last, radius] = [spots.at(-1), km * lens.scale];
      const parts = spots.slice(1).map((spot, i) => visiblePart(spots[i], spot, lens, 0)).filter(Boolean);
      pen.beginPath();
      for (const [from, to] of parts) {
        pen.moveTo(...from);
        pen.lineTo(...to);
      }
      rimmed(pen, colours, colours.thought, 2);
      // One that is far larger than the view is drawn only if it passes through.
      const fromMiddle = Math.hypot(last[0] - lens.width / 2, last[1] - lens.height / 2);
      if (radius > 0 && Math.abs(fromMiddle - radius) < Math.hypot(lens.width, lens.height) / 2) {
        circle(pen, last, radius);
        rimmed(pen, colours, colours.thought, 1.5);
      }
      if (inView(lens, last)) {
        circle(pen, last, 4); // hollow, since it may stand on an animal
        rimmed(pen, colours, colours.thought, 2);
      }
      const spot = inView(lens, last) ? last : parts.at(-1)?.[1];
      return label && spot ? [beside(pen, lens, label, spot, 9)] : [];
    },
    // A dashed line, which ends in a cross, or in an arrow where it leaves the view.
    drawWayToGoal(pen, lens, colours, from, goal) {
      const [start, end] = [lens.toScreen(...from), lens.toScreen(...goal)];
      const arrives = inView(lens, end);
      const part = visiblePart(start, end, lens, arrives ? 0 : MARGIN);
      if (!part) return [];
      const [[fromX, fromY], [x, y]] = part;
      pen.beginPath();
      pen.moveTo(fromX, fromY);
      pen.lineTo(x, y);
      rimmed(pen, colours, colours.ink, 1.5, [6, 4]);
      const pixels = Math.hypot(end[0] - start[0], end[1] - start[1]);
      if (arrives) {
        pen.beginPath();
        for (const side of [-5, 5]) {
          pen.moveTo(x - 5, y - side);
          pen.lineTo(x + 5, y + side);
        }
        rimmed(pen, colours, colours.ink, 2.5);
      } else if (pixels) {
        const [dx, dy] = [(end[0] - start[0]) / pixels, (end[1] - start[1]) / pixels];
        polygon(pen, [[x + 7 * dx, y + 7 * dy], [x - 6 * (dx + dy), y - 6 * (dy - dx)], [x - 6 * (dx - dy), y - 6 * (dy + dx)]]);
        stroke(pen, colours.land, 3);
        fill(pen, colours.ink);
      }
      return pixels > 20 ? [beside(pen, lens, "goal", [x, y], 11)] : [];
    },
    // Where the note under the mouse was first published. Returns its label.
    drawPointedNote(pen, lens, colours) {
      const note = this.notes[this.pointedNote];
      const spot = note && lens.toScreen(...note.at);
      if (!spot || !inView(lens, spot)) return [];
      circle(pen, spot, 6);
      rimmed(pen, colours, colours.ink, 2);
      fill(pen, colours.gold);
      return [beside(pen, lens, note.text, spot, 11)];
    },
    turnOf: ({ turn }) => (turn < 0 ? "start" : `turn ${turn}`),
  },
};
