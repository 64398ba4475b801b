// A raster's own values: their colours on the map, and the card that asks what they mean.
import { choiceButton, make } from "./dom.js";
import { change, current } from "./project.js";
import { counted } from "./questions.js";

const MOST_IN_KEY = 12;

function colouringOf({ kind, classes, scale, low, high }) {
  if (kind === "colours") return { pixelOf: viewer.pixel, textOf: (value) => `colour ${viewer.css(value)}`, key: [] };
  const textOf = (value) => `value ${Number.isInteger(value) ? value : Number(value.toPrecision(7))}`;
  if (kind === "classes") {
    const pixels = new Map(classes.map(({ value, colour }) => [value, viewer.pixel(colour)]));
    const commonest = [...classes].sort((a, b) => b.count - a.count).slice(0, MOST_IN_KEY);
    return { pixelOf: (value) => pixels.get(value), textOf, key: classes.filter((one) => commonest.includes(one)).map(({ text, colour }) => ({ words: text, colours: [colour] })) };
  }
  const pixels = scale.map((colour) => viewer.pixel(colour));
  const pixelOf = (value) => pixels[Math.max(0, Math.min(scale.length - 1, Math.round(((value - low) / (high - low || 1)) * (scale.length - 1))))];
  return { pixelOf, textOf, key: [{ words: `value ${low} to ${high}`, colours: scale }] };
}

// `raster` is the engine's view of it, with its `samples`.
export function backdropOfRaster(raster) {
  const { samples, step, width } = raster;
  const { pixelOf, textOf, key } = colouringOf(raster);
  const pixels = Int32Array.from(samples, (value) => (Number.isNaN(value) ? 0 : pixelOf(value)));
  function wordsAt(row, col) {
    const value = samples[Math.floor(row / step) * width + Math.floor(col / step)];
    const words = Number.isNaN(value) ? "no data" : textOf(value);
    return row % step || col % step ? `${words} at ${row - (row % step)},${col - (col % step)}` : words;
  }
  return { draw: ({ paintSamples }) => paintSamples(raster, (sample) => pixels[sample]), wordsAt, key, opacity: { open: 0.75, closed: 0.85, values: 1 } };
}

const setReading = (open, values, fields = {}) => change({ ...fields, options: { ...current.project.options, open, values } });

// Where the user has said nothing and there is an answer, the picture shows how the engine read each class.
function ticksOf({ classes, samples, step, width }, { open = "", values }, isAnswered) {
  if (open || values || !isAnswered) return classes.map(({ text }) => open.split(",").includes(text));
  return classes.map(({ value }) => samples.indexOf(value)).map((sample) => sample >= 0 && viewer.isOpenAt(Math.floor(sample / width) * step, (sample % width) * step));
}

function listOfClasses(raster, options, isAnswered) {
  const ticks = ticksOf(raster, options, isAnswered);
  const onchange = () => setReading(boxes.filter(({ checked }) => checked).map(({ value }) => value).join(), "");
  const boxes = raster.classes.map(({ text }, i) => make("input", { type: "checkbox", value: text, checked: ticks[i], onchange }));
  const rowOf = ({ text, count, colour }, i) => make("label", {}, boxes[i], make("i", { style: `background: ${viewer.css(colour)}` }), make("b", {}, text), make("small", {}, counted(count, "cell")));
  return make("div", { className: "classes" }, ...raster.classes.map(rowOf));
}

export function cardOfRaster(raster, { question, options }, isAnswered) {
  const choice = (words, open, values, fields) => choiceButton({ words, isChosen: (options.open || "") === open && (options.values || "") === values }, () => setReading(open, values, fields));
  const costs = choice("They are costs", "", "costs", ["route", "network"].includes(question) ? {} : { question: "cost" });
  const parts = raster.kind === "classes"
    ? [make("h3", {}, "Tick the classes that are open"), listOfClasses(raster, options, isAnswered), make("div", { className: "choices" }, costs, choice("Each class has its own regions", "", "classes", { question: "regions" }))]
    : [make("h3", {}, "What do the values say?"), make("div", { className: "choices" }, costs, choice(`Open from ${raster.middle} up`, `>=${raster.middle}`, ""), choice(`Open below ${raster.middle}`, `<${raster.middle}`, "")),
      make("p", { className: "hint" }, `${raster.middle} is the median. Give any other open values under Options.`)];
  return make("section", { className: "card" }, ...parts);
}
