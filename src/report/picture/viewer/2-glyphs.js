// What each kind of mark looks like.

// Draws in a frame whose unit is a cell, or `least` pixels if cells are smaller than that.
function at([row, col], least, draw) {
  const size = Math.max(view.zoom, least);
  const [x, y] = [(col + 0.5 - view.x) * view.zoom, (row + 0.5 - view.y) * view.zoom];
  if (x < -size || y < -size || x > canvas.clientWidth + size || y > canvas.clientHeight + size) return;
  context.save();
  context.translate(x, y);
  context.scale(size / 100, size / 100);
  draw();
  context.restore();
}

function shape(path, fill, stroke = INK, thickness = 5) {
  const outline = new Path2D(path);
  Object.assign(context, { fillStyle: css(fill || 0), strokeStyle: css(stroke), lineWidth: thickness });
  if (fill) context.fill(outline);
  context.stroke(outline);
}

function label(text, colour, x = 0) {
  const font = `bold ${text.length > 1 ? 40 : 50}px system-ui, sans-serif`;
  Object.assign(context, { font, fillStyle: css(colour), textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, 3);
}

const circle = (radius, x = 0) => `M${x - radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

const glyphs = {
  sides({ sides: [enter, exit] }) {
    for (const side of [1, 2, 4, 8]) {
      if (enter === exit) {
        if (enter & side) shape("M0 0V-45", 0, INK, 18);
      } else if (exit & side && (exit === side || !(enter & side))) {
        shape("M0 30V-30M-22 -6L0 -30L22 -6", 0, INK, 10);
      } else if (!((enter | exit) & side)) {
        shape("M-45 -45H45", 0, INK, 10);
      }
      context.rotate(Math.PI / 2);
    }
  },
  link: () => shape(circle(36) + circle(21) + circle(6), 0xffffff),
  start: () => shape(circle(24), PATH, 0xffffff, 10),
  goal: () => shape("M-24 38V-36L34 -16L-24 4", 0x009e73),
  item() {
    shape(circle(31), 0xffffff);
    label("$", INK);
  },
  key(glyph) {
    shape("M10 -7H46V22H32V7H10z", glyph.colour);
    shape(circle(31, -14), glyph.colour);
    label(glyph.label, INK, -14);
  },
  door(glyph) {
    shape("M-46 -46H46V46H-46z", glyph.colour, INK, 8);
    if (glyph.isInverse) shape("M-28 -28H28V28H-28z", 0xffffff, 0xffffff);
    label(glyph.label.toUpperCase(), INK);
  },
  ice: () => shape("M-36 -12L-12 -36M-30 30L30 -30M12 36L36 12", 0, 0x4fb3d9),
  hole: () => shape(circle(40), INK, 0x6d7688, 8),
  deadly() {
    shape("M-50 -50H50V50H-50z", 0xf8cfc4, 0xf8cfc4, 0.1);
    shape("M-24 -24L24 24M-24 24L24 -24", 0, 0xa3200f, 10);
  },
  target: () => shape(circle(42) + circle(3), 0, 0x009e73, 10),
  plate(glyph) {
    shape(circle(46), glyph.colour, INK, 4);
    shape(circle(27), 0xffffff, 0xffffff, 1);
    label(glyph.label, INK);
  },
  block: (glyph) => shape("M-30 -30H30V30H-30zM-30 -30L30 30M-30 30L30 -30", glyph.colour),
  switch(glyph) {
    shape("M0 0L30 -38", 0, INK, 12);
    context.translate(0, 12);
    shape("M-38 -26H38V28H-38z", glyph.colour);
    label(glyph.label, INK);
  },
};
