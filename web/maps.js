// The panels around the map: each shows a part of the project, and changes it.
import { answer } from "./answer.js";
import { byId, download, make, showNotices, whileBusy } from "./dom.js";
import { cellsOf, resize, showTools, widthOf, withRulesFor } from "./drawing.js";
import { CANCELLED, runCommand } from "./engine.js";
import { draftLegend, legendFor, mapsAmong } from "./files.js";
import { canStep, change, commandLine, current, filesOf, linkTo, step, textOf, withText, wordsOf } from "./project.js";
import { QUESTIONS, optionsOf } from "./questions.js";

// Setting a field that is being typed in would move its caret.
const setField = (field, value) => field.value !== value && (field.value = value);

function fieldFor({ flag, on, choices, isFile }, project) {
  const set = (value) => change({ options: { ...current.project.options, [flag]: value } }, flag);
  if (on) return make("input", { type: "checkbox", name: flag, onchange: ({ target }) => set(target.checked ? String(on) : "") });
  if (!choices && !isFile) return make("input", { name: flag, placeholder: `--${flag}`, autocomplete: "off", oninput: ({ target }) => set(target.value) });
  return make("select", { name: flag, onchange: ({ target }) => set(target.value) }, ...["", ...(choices || mapsAmong(project.files))].map((one) => new Option(one)));
}

let panelsFor = {};
function buildPanels(project) {
  if (project.question === panelsFor.question && project.opened === panelsFor.opened) return;
  panelsFor = project;
  const options = optionsOf(project.question).filter(({ reads, flag }) => !reads || flag === "radius" || !cellsOf(project));
  byId("options-panel").replaceChildren(...options.map((option) => make("label", {}, option.label, fieldFor(option, project))));
  byId("main").replaceChildren(...mapsAmong(project.files).map((path) => new Option(path, path)));
}

let answered = null; // the pending answer; a save waits for it, because a new job would cancel it

async function saveFromEngine(flag, name) {
  await answered;
  const { project } = current;
  const result = await runCommand([...wordsOf(project), "--json"], filesOf(project), flag && [flag, name]);
  if (result.error || result.warnings.length) showNotices("notices", [result.error, ...result.warnings].filter(Boolean));
  if (result !== CANCELLED && !result.error) download(name, flag ? result.saved : result.out);
}

function showSaves(project) {
  const fromEngine = (flag, name) => () => whileBusy("busy", () => saveFromEngine(flag, name));
  const { hasTable } = QUESTIONS[project.question];
  const saves = {
    "Picture (PNG)": fromEngine("-o", "answer.png"),
    "Page that plays it": fromEngine("-o", "answer.html"),
    "Table (CSV)": hasTable && fromEngine("--table", "table.csv"),
    "Table (GeoJSON)": hasTable && fromEngine("--table", "table.geojson"),
    "Layer (GeoTIFF)": fromEngine("-o", "answer.tif"),
    JSON: fromEngine(null, "answer.json"),
    Legend: project.legend.trim() && (() => download("legend.toml", project.legend)),
    Map: () => download(project.main.split("/").pop(), project.files.get(project.main)),
  };
  byId("saves").replaceChildren(...Object.entries(saves).map(([name, save]) => make("button", { type: "button", disabled: !save, onclick: save || null }, name)));
}

async function showLink(project) {
  const link = await linkTo(project);
  if (project !== current.project) return;
  byId("linking").hidden = !link;
  byId("link").value = link || "";
}

function showProject() {
  const { project } = current;
  const [text, cells] = [textOf(project), cellsOf(project)];
  answered = answer(project);
  buildPanels(project);
  for (const field of byId("options-panel").elements) {
    if (field.type === "checkbox") field.checked = Boolean(project.options[field.name]);
    else setField(field, project.options[field.name] || "");
  }
  for (const [id, value] of Object.entries({ question: project.question, main: project.main, text: text || "", legend: project.legend })) setField(byId(id), value);
  byId("legend-is").textContent = project.legend.trim() ? `Legend: ${project.legendIs || "for the switches"}` : "No legend";
  byId("text").hidden = text === null;
  byId("size").hidden = byId("symbols").hidden = !cells;
  if (cells) [byId("rows").value, byId("cols").value] = [cells.length, widthOf(cells)];
  [byId("undo").disabled, byId("redo").disabled] = [!canStep("past"), !canStep("future")];
  byId("command").textContent = commandLine(wordsOf(project));
  showTools(project);
  showSaves(project);
  whileBusy("busy", () => Promise.all([answered, showLink(project)]));
}

async function draft() {
  const result = await draftLegend(current.project);
  if (result.error) showNotices("notices", [result.error]);
  else if (result !== CANCELLED) change({ legend: result.out, legendIs: "a draft" });
}

async function chooseMap(main) {
  const project = { ...current.project, main, options: { ...current.project.options, from: "", to: "", level: "" }, opened: {} };
  change(project.legendIs === "edited" ? project : { ...project, ...(await legendFor(project)) });
}

current.onChange = showProject;
byId("question").append(...Object.entries(QUESTIONS).map(([name, { asks }]) => new Option(asks, name)));
byId("question").onchange = ({ target }) => change({ question: target.value });
byId("main").onchange = ({ target }) => whileBusy("busy", () => chooseMap(target.value));
byId("text").oninput = ({ target }) => {
  const { project } = current;
  change({ ...withText(project, target.value), legend: cellsOf(project) ? withRulesFor(target.value, project.legend) : project.legend }, "text");
};
byId("legend").oninput = ({ target }) => change({ legend: target.value, legendIs: "edited" }, "legend");
byId("rows").onchange = byId("cols").onchange = () => ["rows", "cols"].every((id) => byId(id).value && byId(id).reportValidity()) && resize(+byId("rows").value, +byId("cols").value);
byId("options-panel").onsubmit = () => false;
byId("draft").onclick = () => whileBusy("busy", draft);
byId("undo").onclick = () => step("past");
byId("redo").onclick = () => step("future");
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || byId("maps-view").hidden || event.target.matches("textarea, input:not([type])")) return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "future" : "past");
});
