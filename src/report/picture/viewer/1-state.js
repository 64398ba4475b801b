// The viewer, for a saved answer and for gridreach.html. The files of this folder are concatenated in order into one
// script. It only draws what the engine computed. User text is inserted as text, never as markup. This file has the
// shared state.
/* exported viewer */
"use strict";

const element = (id) => document.getElementById(id);
element("lists").append(element("lists-template").content);
const canvas = element("map");
const context = canvas.getContext("2d");
const slider = element("time");
const css = (colour) => "#" + colour.toString(16).padStart(6, "0");
const pixel = (colour) => 0xff000000 | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);

let palette, WALL, INK, PATH, ALARM, REACHED;
let shown = null; // the picture, with its arrays unpacked
let lit = null; // the regions that the wall under the pointer would join
let followed = null; // the map of a world that the player was last seen in
let timer = 0;
let drawing = false;
let pen = null; // called with (cells, stroke) to draw; if it is null, dragging pans the map
let cursor = null; // the cell that the keyboard draws on
const view = { x: 0, y: 0, zoom: 1 }; // the cell at the canvas's top left, and pixels per cell

const sampleAt = (row, col) => Math.floor(row / shown.step) * shown.width + Math.floor(col / shown.step);
const currentPlay = () => shown.plays[element("which").selectedIndex];
const partAt = ([row, col]) => shown.maps.find(({ at, rows, cols }) => row >= at[0] && row < at[0] + rows && col >= at[1] && col < at[1] + cols);

function nameOf([row, col]) {
  const part = partAt([row, col]);
  return part ? `${part.name}:${row - part.at[0]},${col - part.at[1]}` : `${row},${col}`;
}

const isOnMap = ([row, col]) => row >= 0 && row < shown.rows && col >= 0 && col < shown.cols;

// The glyphs at a step of a play. Its blocks have moved, and the holes that they filled are gone.
function glyphsAt(play, now) {
  const moves = play ? play.blockMoves.filter(({ step }) => step <= now) : [];
  if (!moves.length) return shown.glyphs;
  const blocks = new Map(shown.glyphs.filter(({ kind }) => kind === "block").map((glyph) => [String(glyph.at), glyph]));
  const sunk = new Map();
  for (const { from, to, kind } of moves) {
    const source = blocks.has(String(from)) ? blocks : sunk;
    const block = source.get(String(from));
    source.delete(String(from));
    (kind === "sink" ? sunk : blocks).set(String(to), { ...block, at: to });
  }
  return [...shown.glyphs.filter(({ kind, at }) => kind !== "block" && !(kind === "hole" && sunk.has(String(at)))), ...blocks.values()];
}
