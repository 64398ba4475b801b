// Puts a picture on the page.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

function fillList(id, things, wordsOf, choose) {
  element(id).replaceChildren(...things.map((thing) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...[wordsOf(thing)].flat());
    button.addEventListener("click", () => choose(thing));
    if (thing.verdict) button.className = ["always", "winnable"].includes(thing.verdict) ? "good" : "bad";
    const item = document.createElement("li");
    item.append(button);
    return item;
  }));
}

// With `keepView`, a picture of the same size keeps the current pan and zoom.
async function show(picture, colours, keepView = false) {
  const [rows, cols, step, , width] = picture.size;
  const [ground, deltas, tints] = await Promise.all([picture.ground, picture.values, picture.tints].map(unpack));
  const values = new Int32Array(deltas);
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  keepView = keepView && shown.rows === rows && shown.cols === cols;
  palette = colours;
  [WALL, INK, PATH, ALARM, REACHED] = palette.colours;
  shown = { ...picture, rows, cols, step, width, values, ground: new Uint8Array(ground), tints: new Uint8Array(tints) };
  lit = null;
  if (!keepView) followed = cursor = null;
  element("reduced").textContent = step > 1 ? `This map is reduced: each spot shows one of ${step} x ${step} cells.` : "";
  element("pins-are").textContent = picture.pins.length ? picture.pinsAre + (showsSkips() && picture.pins.length > 30 ? `: 30 of ${picture.pins.length}` : "") : "";
  fillList("pins", showsSkips() ? picture.pins.slice(0, 30) : picture.pins, (pin) => `${nameOf(pin.at)}: ${pin.words}`, ({ at: [row, col] }) => {
    centreOn(row + 0.5, col + 0.5, Math.max(view.zoom, 16));
    pointAt(row, col);
    canvas.scrollIntoView({ block: "nearest" });
  });
  element("parts-are").textContent = picture.maps.length ? "maps" : "";
  fillList("parts", picture.maps, (part) => part.name, fit);
  element("which").replaceChildren(...picture.plays.map((play) => new Option(play.name)));
  element("which").hidden = picture.plays.length < 2;
  const hasScale = !["none", "reached", "region"].includes(picture.kind);
  element("controls").hidden = !picture.plays.length && !hasScale;
  element("scale").hidden = !hasScale;
  element("scale").textContent = picture.scaleWords;
  element("scale").style.setProperty("--colours", palette.scale.filter((_, i) => i % 15 === 0).map(css).join());
  if (!keepView) fit();
  resetTime();
}

const viewer = { show, setPen, fillList, nameOf, unpack };
