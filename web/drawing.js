// The tools that draw on a text map, and those that set a start or a goal on any map.
import { byId, make } from "./dom.js";
import { change, current, textOf, withText } from "./project.js";
import { optionsOf } from "./questions.js";

const rule = (symbol, meaning) => `\n[[rule]]\nchar = "${symbol}"\n${meaning} = "lever"\n`;
// Text maps have no built-in symbols for switches and their doors, so drawing one adds a rule to the legend.
const RULES = { "/": rule("/", 'is = "switch"\ntoggles'), "=": rule("=", 'is = "door"\nneeds'), ":": rule(":", 'is = "door"\nunless') };

const TOOLS = [
  { name: "Move", sign: "✥" },
  { name: "Wall", sign: "#", draws: () => "#" },
  { name: "Floor", sign: ".", draws: () => "." },
  { name: "Start", sign: "@", draws: () => "@", sets: "from" },
  { name: "Goal", sign: "!", draws: () => "!", sets: "to" },
  { name: "Item", sign: "$", draws: () => "$" },
  { name: "Key", sign: "a", draws: () => byId("letter").value, uses: "letter" },
  { name: "Door", sign: "A", draws: () => byId("letter").value.toUpperCase(), uses: "letter" },
  { name: "Arrow", sign: "→", draws: () => byId("arrow").value, uses: "arrow" },
  { name: "Switch", sign: "/", draws: () => "/" },
  { name: "Gate", sign: "=", draws: () => "=", hint: "Open while the switches are on" },
  { name: "Off-gate", sign: ":", draws: () => ":", hint: "Open while the switches are off" },
];
let tool = TOOLS[1];

// Returns the rows as arrays of characters, or null if this is not a text map. A file that starts with a digit is a
// table or a judge's input.
export function cellsOf(project) {
  const text = /\.txt$/i.test(project.main) ? textOf(project) : null;
  if (text === null || /^\s*\d/.test(text)) return null;
  return text.replace(/^\s*\n/, "").trimEnd().split(/\r\n?|\n/).map((line) => [...line.trimEnd()]);
}

export function withRulesFor(text, legend) {
  for (const [symbol, own] of Object.entries(RULES)) {
    if (!text.includes(symbol)) legend = legend.replace(own, "");
    else if (!new RegExp(`["']${symbol}["']`).test(legend)) legend += own;
  }
  return legend;
}

function replaceCells(cells, fields, cause) {
  const lineEnd = textOf(current.project).includes("\r\n") ? "\r\n" : "\n";
  const text = cells.map((row) => Array.from(row, (symbol) => symbol || "#").join("") + lineEnd).join("");
  if (text !== textOf(current.project)) change({ ...withText(current.project, text), legend: withRulesFor(text, current.project.legend), ...fields }, cause);
}

export const widthOf = (cells) => cells.reduce((most, row) => Math.max(most, row.length), 0);

// New cells are floor. A short row stays short, because its missing cells are void.
export function resize(rows, cols) {
  const cells = cellsOf(current.project);
  const rowOf = (old = []) => (old.length && old.length < widthOf(cells) ? old : [...old, ...Array(cols).fill(".")]).slice(0, cols);
  replaceCells(Array.from({ length: rows }, (_, row) => rowOf(cells[row])), { opened: {} });
}

function paint(spots, stroke) {
  const { options } = current.project;
  const cells = cellsOf(current.project);
  if (!cells) return change({ options: { ...options, [tool.sets]: viewer.nameOf(spots[spots.length - 1]) } }, stroke);
  if (tool.sets) spots = spots.slice(-1);
  const isMoved = tool.sets && cells.flat().filter((symbol) => symbol === tool.draws()).length === 1;
  for (const row of isMoved ? cells : []) row.forEach((symbol, col) => symbol === tool.draws() && (row[col] = "."));
  for (const [row, col] of spots) (cells[row] || [])[col] = tool.draws();
  replaceCells(cells, tool.sets ? { options: { ...options, [tool.sets]: "" } } : {}, stroke);
}

// Shows the tools that apply to this map and question.
export function showTools(project) {
  const canDraw = Boolean(cellsOf(project));
  const isUseful = ({ draws, sets }) => !draws || canDraw || optionsOf(project.question).some(({ flag }) => flag === sets);
  if (!isUseful(tool)) tool = TOOLS[0];
  TOOLS.forEach((one, i) => {
    byId("tools").children[i].hidden = !isUseful(one);
    byId("tools").children[i].setAttribute("aria-pressed", one === tool);
  });
  for (const id of ["letter", "arrow"]) byId(id).hidden = tool.uses !== id;
  viewer.setPen(tool.draws ? paint : null);
}

byId("letter").append(...[..."abcdefghijklmnopqrstuvwxyz"].map((letter) => new Option(letter)));
byId("tools").append(...TOOLS.map((one) => {
  const onclick = () => ((tool = one), showTools(current.project));
  return make("button", { type: "button", title: one.hint || "", onclick }, make("b", { ariaHidden: "true" }, one.sign), one.name);
}));
