// Draws a level in its own tile art. The engine says which part of which picture goes where.
import { nameIn } from "./kinds.js";

const CHUNK = 512; // pixels
const MOST_CACHED_PIXELS = 32e6;
const MILLISECONDS_A_FRAME = 12;
const decoded = new WeakMap(); // for each file, its canvases by their clear colour

const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

// A file only ever becomes an image, in which no script runs. The result is null if it is no picture.
async function decode(file, path, clearColour) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([file], { type: /\.svg$/i.test(path) ? "image/svg+xml" : "image/png" })) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    const on = newCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
    on.drawImage(image, 0, 0);
    if (!clearColour) return on.canvas;
    const data = on.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
    const [pixels, clear] = [new Int32Array(data.data.buffer), viewer.pixel(parseInt(clearColour.slice(-6), 16))];
    pixels.forEach((colour, i) => colour === clear && (pixels[i] = 0));
    on.putImageData(data, 0, 0);
    return on.canvas;
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const byName = new WeakMap(); // for each set of pictures; a name that several have gives null

// A picture that is not where the level says, as when files are chosen one by one, is found by its name if that is unique.
function pictureFor({ image, clearColour }, pictures) {
  if (!byName.has(pictures)) byName.set(pictures, [...pictures].reduce((all, [path, file]) => all.set(nameIn(path), all.has(nameIn(path)) ? null : file), new Map()));
  const file = pictures.get(image) || byName.get(pictures).get(nameIn(image));
  if (!file) return null;
  if (!decoded.has(file)) decoded.set(file, new Map());
  if (!decoded.get(file).has(clearColour)) decoded.get(file).set(clearColour, decode(file, image, clearColour));
  return decoded.get(file).get(clearColour);
}

// Gives a sprite its picture, the box to copy from it, and the matrix that places that box. Null if it has no picture.
async function prepared(sprite, pictures) {
  const picture = sprite && (await pictureFor(sprite, pictures));
  if (!picture) return null;
  const [x, y, ...whole] = sprite.source[2] ? sprite.source : [0, 0, picture.width, picture.height];
  const [width, height] = whole.map((side, i) => side / sprite.frames[i]);
  const matrix = new DOMMatrix(sprite.placement).translate(-sprite.anchor[0] * width, -sprite.anchor[1] * height);
  return { picture, box: [x + sprite.frame[0] * width, y + sprite.frame[1] * height, width, height], matrix, opacity: sprite.opacity };
}

const THUMBNAIL = 96; // pixels

// For the card of a thing that has no picture of its own: the art round one of its cells.
export function thumbnailOfPlace([row, col], backdrop) {
  const [context, cells] = [newCanvas(THUMBNAIL, THUMBNAIL).getContext("2d"), 3];
  const cell = THUMBNAIL / cells;
  function paint() {
    backdrop.draw({ context, view: { x: col - 1, y: row - 1, zoom: cell / devicePixelRatio }, redraw: () => requestAnimationFrame(paint) });
    Object.assign(context, { strokeStyle: "#ffd400", lineWidth: 5 }).strokeRect(cell, cell, cell, cell);
  }
  requestAnimationFrame(paint);
  return context.canvas;
}

// For a card. Null if its picture was not given.
export async function thumbnailOf(sprite, pictures) {
  const ready = await prepared(sprite, pictures);
  if (!ready) return null;
  const [side, [, , width, height]] = [THUMBNAIL, ready.box];
  const [on, scale] = [newCanvas(side, side).getContext("2d"), side / Math.max(width, height)];
  on.imageSmoothingEnabled = scale < 1;
  on.drawImage(ready.picture, ...ready.box, (side - width * scale) / 2, (side - height * scale) / 2, width * scale, height * scale);
  return on.canvas;
}

// Tiles are put on whole pixels, or thin seams would show between them.
function drawSprite(on, { picture, box, opacity }, { a, b, c, d, e, f }, [x, y] = [0, 0]) {
  on.setTransform(a, b, c, d, Math.round(e + x), Math.round(f + y));
  on.globalAlpha = opacity;
  on.drawImage(picture, ...box, 0, 0, box[2], box[3]);
}

function drawTiles(on, { sprites, cell: [width, height], patches }, toChunk) {
  const placed = sprites.map((sprite) => sprite && toChunk.multiply(sprite.matrix));
  const reach = sprites.reduce((most, one) => (one ? Math.max(most, 2 * Math.max(one.box[2], one.box[3]) + Math.hypot(one.matrix.e, one.matrix.f)) : most), 0);
  const [first, last] = [0, CHUNK].map((side) => toChunk.inverse().transformPoint({ x: side, y: side }));
  for (const { at: [left, top], cols, cells } of patches) {
    const range = (ends, start, size, count) => [Math.max(0, Math.floor((Math.min(...ends) - reach - start) / size)), Math.min(count, (Math.max(...ends) + reach - start) / size)];
    const [[firstRow, endRow], [firstCol, endCol]] = [range([first.y, last.y], top, height, cells.length / cols), range([first.x, last.x], left, width, cols)];
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        const kind = cells[row * cols + col] - 1;
        if (sprites[kind]) drawSprite(on, sprites[kind], placed[kind], [(left + col * width) * toChunk.a, (top + row * height) * toChunk.d]);
      }
    }
  }
}

// `scale` is pixels per cell, and `x` and `y` are the chunk's corner in pixels.
function drawChunk({ rows, cols, pixels, layers }, scale, x, y) {
  const on = newCanvas(Math.min(CHUNK, cols * scale - x), Math.min(CHUNK, rows * scale - y)).getContext("2d");
  Object.assign(on, { fillStyle: "#262932", imageSmoothingEnabled: scale < pixels }).fillRect(0, 0, CHUNK, CHUNK);
  for (const layer of layers) {
    const toChunk = new DOMMatrix([scale, 0, 0, scale, -x, -y]).multiply(new DOMMatrix(layer.toCells));
    if (layer.patches) drawTiles(on, layer, toChunk);
    else if (layer.sprites[0]) drawSprite(on, layer.sprites[0], toChunk.multiply(layer.sprites[0].matrix));
  }
  return on.canvas;
}

// The art is cut into chunks, with as much detail as the zoom needs. A frame makes only a few, and asks for another frame.
function painterOf(maps) {
  const cache = new Map(); // the most recently used is last
  let cachedPixels = 0;
  function chunkOf(map, place, mayMake) {
    const key = `${maps.indexOf(map)} ${place}`;
    const chunk = cache.get(key) || (mayMake && drawChunk(map, ...place));
    if (!chunk) return null;
    if (!cache.delete(key)) cachedPixels += chunk.width * chunk.height;
    cache.set(key, chunk);
    for (const [old, { width, height }] of cache) {
      if (cachedPixels <= MOST_CACHED_PIXELS) break;
      cachedPixels -= width * height;
      cache.delete(old);
    }
    return chunk;
  }
  return ({ context, view, redraw }) => {
    const [deadline, zoom] = [performance.now() + MILLISECONDS_A_FRAME, view.zoom * devicePixelRatio];
    let isWhole = true;
    context.save();
    context.resetTransform();
    for (const map of maps) {
      const scale = Math.max(1, Math.min(Math.ceil(map.pixels > 4 ? map.pixels : 64), 2 ** Math.ceil(Math.log2(zoom))));
      const [left, top, grown] = [(map.at[1] - view.x) * zoom, (map.at[0] - view.y) * zoom, zoom / scale];
      context.imageSmoothingEnabled = grown < 1.5;
      const firstOf = (start) => Math.max(0, Math.floor(-start / grown / CHUNK) * CHUNK);
      for (let y = firstOf(top); y < map.rows * scale && top + y * grown < context.canvas.height; y += CHUNK) {
        for (let x = firstOf(left); x < map.cols * scale && left + x * grown < context.canvas.width; x += CHUNK) {
          const [x0, y0] = [Math.round(left + x * grown), Math.round(top + y * grown)];
          if (left + map.cols * zoom < 0 || top + map.rows * zoom < 0) continue;
          const chunk = chunkOf(map, [scale, x, y], performance.now() < deadline);
          if (chunk) context.drawImage(chunk, x0, y0, Math.round(left + (x + chunk.width) * grown) - x0, Math.round(top + (y + chunk.height) * grown) - y0);
          else isWhole = false;
        }
      }
    }
    context.restore();
    context.canvas.dataset.art = isWhole ? "whole" : "partial";
    if (!isWhole) redraw();
  };
}

// Returns the viewer's backdrop, which is null if none of the pictures was given, and the paths of the missing ones.
export async function backdropOfArt(art, pictures) {
  const missing = new Set();
  let isAnyDrawn = false;
  const prepare = async (sprite) => {
    const ready = await prepared(sprite, pictures);
    if (sprite && !ready) missing.add(sprite.image);
    if (ready) isAnyDrawn = true;
    return ready;
  };
  const withPictures = async (layer) => ({ ...layer, sprites: await Promise.all(layer.sprites.map(prepare)) });
  const maps = await Promise.all(art.map(async (map) => ({ ...map, layers: await Promise.all(map.layers.map(withPictures)) })));
  return { backdrop: isAnyDrawn ? { draw: painterOf(maps), opacity: { open: 0, closed: 0.45, values: 0.3 }, isOutlined: true } : null, missing: [...missing] };
}
