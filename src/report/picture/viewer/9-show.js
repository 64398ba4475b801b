// Puts a picture on the page.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (symbol) => symbol.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

// An item that reads as before stays in the page, so that a new answer needs little layout.
function fillList(id, things, wordsOf, choose) {
  const list = element(id);
  while (list.children.length > things.length) list.lastChild.remove();
  [...list.children, ...things.slice(list.children.length).map(() => list.appendChild(document.createElement("li")))].forEach((item, i) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...[wordsOf(things[i])].flat());
    if (things[i].verdict) button.className = ["always", "winnable"].includes(things[i].verdict) ? "good" : "bad";
    if (!item.firstChild || item.firstChild.innerHTML !== button.innerHTML) item.replaceChildren(button);
    item.firstChild.onclick = () => choose(things[i]);
  });
}

let keyInWords = "";

function showKey() {
  const entries = showsLayer() ? shown.key.filter(({ words }) => !game || ![shown.pinsAre, ...shown.plays.map(({ name }) => name)].includes(words)) : backdrop.key || [];
  const inWords = JSON.stringify(entries.map(({ words, colours, figure }) => [words, colours || palette.figures[figure]]));
  if (inWords === keyInWords) return;
  keyInWords = inWords;
  element("key").replaceChildren(...entries.map((entry) => {
    const item = document.createElement("li");
    item.append(swatchOf(entry), entry.words);
    return item;
  }));
}

function showControls() {
  element("controls").hidden = Boolean(game) || (!shown.plays.length && ["none", "reached", "region"].includes(shown.kind));
}

// With `keepView`, a picture of the same size keeps the current pan and zoom. One that `isPlain` only gives the size of
// what is `behind` it.
async function show(picture, colours, { keepView = false, behind = null, isPlain = false } = {}) {
  const [rows, cols, step, , width] = picture.size;
  const [ground, deltas, tints] = await Promise.all([picture.ground, picture.values, picture.tints].map(unpack));
  const values = new Int32Array(deltas);
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  keepView = keepView && shown && shown.rows === rows && shown.cols === cols;
  palette = colours;
  [WALL, INK, PATH, ALARM, REACHED, WORLD_LINK] = palette.colours;
  shown = { ...picture, isPlain, rows, cols, step, width, values, ground: new Uint8Array(ground), tints: new Uint8Array(tints) };
  [backdrop, game] = [behind, null];
  if (!keepView) followed = cursor = spotlight = null;
  if (!keepView && pointed && pointed.cell) pointed = null;
  element("layer-switch").hidden = !backdrop || isPlain;
  element("reduced").textContent = step > 1 ? `This map is reduced: each spot shows one of ${step} x ${step} cells.` : "";
  element("pins-are").textContent = picture.pins.length ? picture.pinsAre + (showsSkips() && picture.pins.length > 30 ? `: 30 of ${picture.pins.length}` : "") : "";
  fillList("pins", showsSkips() ? picture.pins.slice(0, 30) : picture.pins, (pin) => `${nameOf(pin.at)}: ${pin.words}`, ({ at: [row, col] }) => {
    centreOn(row + 0.5, col + 0.5, Math.max(view.zoom, 16));
    pointAt({ cell: [row, col] });
    canvas.scrollIntoView({ block: "nearest" });
  });
  element("parts-are").textContent = picture.maps.length ? "maps" : "";
  fillList("parts", picture.maps, (part) => part.name, fit);
  element("which").replaceChildren(...picture.plays.map((play) => new Option(play.name)));
  element("which").hidden = picture.plays.length < 2;
  const home = picture.home || shown;
  if (!keepView) canvas.style.setProperty("--rows-per-col", home.rows / Math.max(1, home.cols));
  showControls();
  showKey();
  resetTime();
  if (!keepView) fit(home);
}

// `state` is null when the game ends.
function showGame(state) {
  if (!shown) return;
  const begins = state && !game;
  game = state;
  pause();
  showControls();
  showKey();
  if (state && state.path.length) {
    const player = state.path[state.path.length - 1];
    if (begins) followed = null;
    follow(player);
    if (begins && view.zoom < 12) centreOn(player[0] + 0.5, player[1] + 0.5, 24);
    bringIntoSight([player], view.zoom);
  }
  redraw();
}

function setSpotlight(runs, moves = false) {
  spotlight = runs && runs.length ? runs : null;
  if (spotlight && moves) bringIntoSight(runs.map(([row, col]) => [row, col]));
  redraw();
}

const isOpenAt = (row, col) => shown.ground[sampleAt(row, col)] === OPEN;

const viewer = { show, showGame, setTool, setSpotlight, fillList, isOpenAt, nameOf, css, pixel, readable, unpack };
