// One frame of the canvas.

function drawCells() {
  const { ground, values, tints, kind, most, rows, cols, step, width } = shown;
  const image = context.createImageData(canvas.width, canvas.height);
  const pixels = new Int32Array(image.data.buffer);
  const zoom = view.zoom * devicePixelRatio;
  const now = currentPlay() || slider.value === slider.max ? Infinity : Number(slider.value);
  const [plain, tinted, scale] = [palette.surfaces.map(({ colour }) => colour), palette.tints, kind === "reached" ? Array(256).fill(REACHED) : palette.scale].map((colours) => colours.map(pixel));
  let drawn = -1; // the first sample of the line above
  for (let y = 0; y < canvas.height; y++) {
    const row = view.y + (y + 0.5) / zoom;
    if (row < 0 || row >= rows) continue;
    const first = Math.floor(row / step) * width;
    if (first === drawn) {
      pixels.copyWithin(y * canvas.width, (y - 1) * canvas.width, y * canvas.width);
      continue;
    }
    drawn = first;
    for (let x = 0; x < canvas.width; x++) {
      const col = view.x + (x + 0.5) / zoom;
      if (col < 0 || col >= cols) continue;
      const sample = first + Math.floor(col / step);
      const value = ground[sample] === 0 && kind !== "none" ? values[sample] : -1;
      let colour = plain[ground[sample]];
      if (kind === "region" && value > 0 && (!lit || lit.includes(value))) colour = tinted[tints[value]];
      if (kind !== "region" && value >= 0 && value <= now) colour = scale[Math.min(255, Math.round((255 * value) / (most || 1)))];
      pixels[y * canvas.width + x] = colour;
    }
  }
  context.putImageData(image, 0, 0);
}

function drawThinWalls() {
  Object.assign(context, { strokeStyle: css(WALL), lineWidth: Math.max(1, view.zoom / 6) });
  const corner = ([row, col]) => [(col - view.x) * view.zoom, (row - view.y) * view.zoom];
  context.beginPath();
  for (const [from, to] of shown.thinWalls) {
    context.moveTo(...corner(from));
    context.lineTo(...corner(to));
  }
  context.stroke();
}

// Lines between the cells, and the keyboard's cursor.
function drawGuides() {
  const [left, top] = [-view.x * view.zoom, -view.y * view.zoom];
  Object.assign(context, { strokeStyle: "#8882", lineWidth: 1 });
  context.beginPath();
  for (let row = 0; view.zoom >= 10 && row < shown.rows; row += 2) context.rect(left, top + row * view.zoom, shown.cols * view.zoom, view.zoom);
  for (let col = 0; view.zoom >= 10 && col < shown.cols; col += 2) context.rect(left + col * view.zoom, top, view.zoom, shown.rows * view.zoom);
  context.stroke();
  if (cursor) at(cursor, 12, () => shape("M-50 -50H50V50H-50z", 0, PATH, 12));
}

function drawNames() {
  Object.assign(context, { font: "bold 13px system-ui, sans-serif", textAlign: "left", textBaseline: "bottom", lineWidth: 4 });
  Object.assign(context, { fillStyle: css(INK), strokeStyle: "#fff" });
  for (const { name, at: [row, col], rows } of shown.maps) {
    if (rows * view.zoom < 16) continue;
    const place = [(col - view.x) * view.zoom + 2, (row - view.y) * view.zoom - 1];
    context.strokeText(name, ...place);
    context.fillText(name, ...place);
  }
}

function drawPlay(play, now) {
  Object.assign(context, { strokeStyle: css(play.loses ? ALARM : PATH), lineWidth: Math.max(3, view.zoom / 5) });
  context.beginPath();
  let last = [-9, -9];
  for (const [row, col] of play.path.slice(0, now + 1)) {
    const byLink = Math.max(Math.abs(row - last[0]), Math.abs(col - last[1])) > 1;
    context[byLink ? "moveTo" : "lineTo"]((col + 0.5 - view.x) * view.zoom, (row + 0.5 - view.y) * view.zoom);
    last = [row, col];
  }
  context.stroke();
}

function drawLinks() {
  for (const inTree of [false, true]) {
    Object.assign(context, { strokeStyle: css(inTree ? ALARM : INK), lineWidth: Math.max(1.5, view.zoom / 6) * (inTree ? 1.8 : 1) });
    context.beginPath();
    for (const { path } of shown.lines.filter((line) => line.inTree === inTree)) {
      path.forEach(([row, col], i) => context[i ? "lineTo" : "moveTo"]((col + 0.5 - view.x) * view.zoom, (row + 0.5 - view.y) * view.zoom));
    }
    context.stroke();
  }
}

function drawScaleBar() {
  const bar = shown.scaleBars.filter(({ cells }) => cells * view.zoom <= 170).pop();
  if (!bar) return;
  const [length, y] = [bar.cells * view.zoom, canvas.clientHeight - 12];
  Object.assign(context, { font: "13px system-ui, sans-serif", textAlign: "left", textBaseline: "bottom", fillStyle: "#fffd" });
  context.fillRect(6, y - 16, length + context.measureText(bar.words).width + 20, 22);
  shape(`M12 ${y - 8}v8h${length}v-8`, 0, INK, 2);
  Object.assign(context, { fillStyle: css(INK) }).fillText(bar.words, length + 20, y + 2);
  canvas.dataset.scaleBar = bar.words;
}

function draw() {
  drawing = false;
  canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
  drawCells();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = context.lineJoin = "round";
  const [play, now] = [currentPlay(), Number(slider.value)];
  const marks = glyphsAt(play, now);
  const isGround = ({ kind }) => kind === "ice" || kind === "hole" || kind === "deadly";
  for (const glyph of marks.filter(isGround)) at(glyph.at, 0, () => glyphs[glyph.kind](glyph));
  if (pen) drawGuides();
  drawThinWalls();
  drawNames();
  drawLinks();
  if (play) drawPlay(play, now);
  for (const glyph of marks.filter((one) => !isGround(one))) {
    if (glyph.kind !== "sides" || view.zoom >= 6) at(glyph.at, glyph.kind === "sides" ? 0 : 10, () => glyphs[glyph.kind](glyph));
  }
  drawPins();
  drawScaleBar();
  if (play && play.loses && now === play.path.length - 1) drawPin(play.path[now], "!");
  else if (play) at(play.path[now], 20, () => shape(circle(22), play.loses ? ALARM : PATH, 0xffffff, 8));
  canvas.dataset.blocks = JSON.stringify(marks.filter(({ kind }) => kind === "block").map((block) => block.at));
  canvas.dataset.view = JSON.stringify(view);
}

function redraw() {
  if (shown && !drawing) requestAnimationFrame(draw);
  drawing = Boolean(shown);
}
