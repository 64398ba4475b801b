// Pointers and keys, which move the map or draw on it.

const cellUnder = (event) => [Math.floor(view.y + event.offsetY / view.zoom), Math.floor(view.x + event.offsetX / view.zoom)];

// A fast pointer skips cells between two events, so the stroke is interpolated.
let stroke = null;
function strokeTo(cell) {
  const steps = Math.max(1, ...cell.map((place, i) => Math.abs(place - stroke.last[i])));
  const cells = Array.from({ length: steps }, (_, step) => cell.map((place, i) => Math.round(stroke.last[i] + ((place - stroke.last[i]) * (step + 1)) / steps)));
  stroke.last = cell;
  if (cells.some(isOnMap)) pen(cells.filter(isOnMap), stroke);
}

// One pointer draws or drags; two pinch. A finger draws only once it moves or lifts, in case another follows it.
const pointers = new Map();
const hover = (event) => pointAt(...cellUnder(event));
const on = (target, type, act) => target.addEventListener(type, (event) => shown && act(event), { passive: false });
on(canvas, "pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  stroke = pen && event.button === 0 && pointers.size === 1 ? { last: cellUnder(event), waits: event.pointerType === "touch" } : null;
  if (stroke && !stroke.waits) strokeTo(stroke.last);
  hover(event);
});
on(canvas, "pointermove", (event) => {
  const [before, now] = [pointers.get(event.pointerId), [event.offsetX, event.offsetY]];
  if (stroke && pen && String(cellUnder(event)) !== String(stroke.last)) {
    if (stroke.waits) strokeTo(stroke.last);
    stroke.waits = false;
    strokeTo(cellUnder(event));
  }
  if (!before || stroke) return hover(event);
  const other = [...pointers.values()].find((one) => one !== before);
  const apart = ([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
  if (other) move(0, 0, apart(now) / apart(before), other);
  else move(now[0] - before[0], now[1] - before[1]);
  pointers.set(event.pointerId, now);
});
for (const type of ["pointerup", "pointercancel"]) {
  on(canvas, type, (event) => {
    if (stroke && stroke.waits && pen && type === "pointerup") strokeTo(stroke.last);
    stroke = null;
    pointers.delete(event.pointerId);
  });
}
on(canvas, "contextmenu", (event) => pen && event.preventDefault());
on(canvas, "wheel", (event) => {
  event.preventDefault();
  move(0, 0, event.deltaY < 0 ? 1.25 : 0.8, [event.offsetX, event.offsetY]);
});

// With a pen, the arrow keys move its cursor, and Space or Enter draws there.
function typeWithPen({ key }) {
  const way = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], " ": [0, 0], Enter: [0, 0] }[key];
  if (!way) return false;
  const next = cursor ? [cursor[0] + way[0], cursor[1] + way[1]] : [0, 0];
  if (cursor && !key.startsWith("Arrow")) pen([cursor], {});
  if (isOnMap(next)) cursor = next;
  const [x, y] = [(cursor[1] + 0.5 - view.x) * view.zoom, (cursor[0] + 0.5 - view.y) * view.zoom];
  if (x < 0 || y < 0 || x > canvas.clientWidth || y > canvas.clientHeight) centreOn(...cursor, view.zoom);
  pointAt(...cursor);
  redraw();
  return true;
}

on(canvas, "keydown", (event) => {
  const moves = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60], "+": [0, 0, 1.5], "=": [0, 0, 1.5], "-": [0, 0, 1 / 1.5] };
  if (event.ctrlKey || event.metaKey) return;
  if (pen && typeWithPen(event)) return event.preventDefault();
  if (event.key === "0") fit();
  if (!moves[event.key]) return;
  event.preventDefault();
  move(...moves[event.key]);
  pointAt(Math.floor(view.y + canvas.clientHeight / 2 / view.zoom), Math.floor(view.x + canvas.clientWidth / 2 / view.zoom));
});
on(slider, "input", showMoment);
on(element("which"), "change", resetTime);
on(element("play"), "click", playOrPause);
new ResizeObserver(redraw).observe(canvas);

function setPen(chosen) {
  if (chosen !== pen) redraw();
  pen = chosen;
  canvas.style.cursor = pen ? "" : "grab";
}
