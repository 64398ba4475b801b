// The viewport, and the description of the cell under the pointer.

function centreOn(row, col, zoom) {
  Object.assign(view, { zoom, x: col - canvas.clientWidth / 2 / zoom, y: row - canvas.clientHeight / 2 / zoom });
  redraw();
}

// Fits the view to one map of a world, or by default to the whole picture.
function fit({ at: [top, left] = [0, 0], rows, cols } = shown) {
  const zoom = Math.min(64, (canvas.clientWidth - 24) / cols, (canvas.clientHeight - (shown.maps.length ? 48 : 24)) / rows);
  centreOn(top + rows / 2, left + cols / 2, zoom);
}

function follow(position) {
  const part = partAt(position);
  if (part && part !== followed) fit(part);
  followed = part;
}

function move(x, y, factor = 1, about = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
  const zoom = Math.min(200, Math.max(50 / Math.max(shown.rows, shown.cols, 1), view.zoom * factor));
  view.x += (about[0] - x) / view.zoom - about[0] / zoom;
  view.y += (about[1] - y) / view.zoom - about[1] / zoom;
  view.zoom = zoom;
  redraw();
}

// Costs are quantised, with about four significant digits.
function valueText(value) {
  if (shown.kind !== "cost") return shown.numbers[value] || value;
  return `${value === 2 ** 31 - 1 ? "over " : ""}${Number((value * shown.level).toPrecision(4))}`;
}

function pointAt(row, col) {
  const words = [];
  lit = null;
  if (isOnMap([row, col])) {
    const [ground, value] = [shown.ground, shown.values].map((array) => array[sampleAt(row, col)]);
    words.push(nameOf([row, col]), palette.surfaces[ground].name);
    if (ground === 0 && shown.kind !== "none") words[1] = value < (shown.kind === "region" ? 1 : 0) ? shown.noValueIs : `${shown.valuesAre} ${valueText(value)}`;
    if (ground === 0 && shown.kind === "reached" && value >= 0) words[1] = shown.valuesAre;
    const join = ground !== 0 && ground !== 2 && shown.joins[value];
    if (join) {
      words.push(`joined ${join[0]}`, `gain ${join[1]}`, `regions ${join[2].join(", ") || "none"}`);
      lit = join[2];
    }
    for (const mark of [...shown.glyphs, ...(join ? [] : shown.pins)]) {
      if (mark.words && mark.at[0] === row && mark.at[1] === col) words.push(mark.words);
    }
  }
  element("cell").textContent = words.join(" · ");
  if (shown.joins.length) redraw();
}
