// The panels around the map: each shows a part of the project, and changes it.
import { answer } from "./answer.js";
import { byId, download, make, showNotices, showTab, whileBusy } from "./dom.js";
import { cellsOf, resize, widthOf, withRulesFor } from "./text_map.js";
import { CANCELLED, runCommand } from "./engine.js";
import { draftLegend, firstQuestionFor, legendFor } from "./files.js";
import { folderOf, gameOf, isOfAnEditor, kindOf, mapsAmong, nameIn } from "./kinds.js";
import { keepFiles } from "./memory.js";
import { isPlaying, takeBack } from "./playing.js";
import { canStep, change, commandLine, current, filesOf, linkTo, step, textOf, withLegend, withText, wordsOf } from "./project.js";
import { QUESTIONS, inWords, optionsOf } from "./questions.js";

// Setting a field that is being typed in would move its caret.
const setField = (field, value) => field.value !== value && (field.value = value);

function fieldFor({ flag, on, choices, isFile, usual }, project) {
  const set = (value) => change({ options: { ...current.project.options, [flag]: value } }, flag);
  if (on) return make("input", { type: "checkbox", name: flag, onchange: ({ target }) => set(target.checked ? String(on) : "") });
  if (!choices && !isFile) return make("input", { name: flag, placeholder: /^\d+$/.test(usual) ? usual : "", autocomplete: "off", oninput: ({ target }) => set(target.value) });
  return make("select", { name: flag, onchange: ({ target }) => set(target.value) }, new Option(isFile ? "none" : "automatic", ""), ...(choices || mapsAmong(project.files)).map((one) => new Option(one)));
}

// An option of reading is offered only for the kinds of file that have it.
function suits({ reads, flag }, project) {
  const kinds = { band: /^tiff?$/, page: /^tiff?$/, header: /^(csv|tsv|txt)$/, index: /^(csv|tsv|txt)$/, format: /^txt$/, level: /^(ldtk|xsb|sok)$/ }[flag];
  if (!reads || flag === "radius" || project.options[flag]) return true;
  if (cellsOf(project)) return flag === "format" || flag === "unknown";
  return kinds ? kinds.test(kindOf(project.main)) : !isOfAnEditor(project.main);
}

// The folder that all of them are in is left out.
function listMaps(files) {
  const maps = mapsAmong(files);
  let common = folderOf(maps[0] || "");
  while (!maps.every((path) => path.startsWith(common))) common = folderOf(common.slice(0, -1));
  byId("main").replaceChildren(...maps.map((path) => new Option(path.slice(common.length), path)));
}

let panelsFor = {};
function buildPanels(project) {
  if (project.batch !== panelsFor.batch) {
    listMaps(project.files);
    delete document.body.dataset.kept;
    keepFiles(project).then((isKept) => project.batch === current.project.batch && ((document.body.dataset.kept = isKept), (byId("not-kept").hidden = isKept)));
  }
  if (project.question !== panelsFor.question || project.opened !== panelsFor.opened)
    byId("options-panel").replaceChildren(...optionsOf(project.question).filter((option) => suits(option, project)).map((option) => make("label", {}, option.label, fieldFor(option, project))));
  panelsFor = project;
}

let answered = null; // the pending answer; a save waits for it, because a new job would cancel it

async function saveFromEngine(flag, name) {
  await answered;
  const { project } = current;
  const result = await runCommand([...wordsOf(project), "--json"], filesOf(project), flag && [flag, name]);
  if (result.error || result.warnings.length) showNotices("notices", [result.error, ...result.warnings].filter(Boolean).map(inWords));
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
    Map: () => download(nameIn(project.main), project.files.get(project.main)),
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
  byId("legend-is").textContent = project.legend.trim() ? `Legend: ${project.legendIs || "for what was drawn"}` : "No legend";
  byId("text-tab").hidden = text === null || isOfAnEditor(project.main);
  if (byId("text-tab").hidden && !byId("text-panel").hidden) showTab("answer-panel");
  byId("size").hidden = byId("symbols").hidden = !cells;
  if (cells) [byId("rows").value, byId("cols").value] = [cells.length, widthOf(cells)];
  [byId("undo").disabled, byId("redo").disabled] = [!canStep("past"), !canStep("future")];
  byId("command").textContent = commandLine(wordsOf(project));
  showSaves(project);
  whileBusy("busy", () => Promise.all([answered, showLink(project)]));
}

async function draft() {
  const result = await draftLegend(current.project);
  if (result.error) showNotices("notices", [inWords(result.error)]);
  else if (result !== CANCELLED) change({ ...withLegend(current.project, result.out), legendIs: "a draft", isDrafted: true });
}

// The question and the options stay within one game, and within the files of one folder that are of one kind.
async function chooseMap(main) {
  const before = current.project;
  const project = { ...before, main, world: "", isDrafted: false, opened: {} };
  const isAlike = gameOf(project) === gameOf(before) || (!isOfAnEditor(main) && folderOf(main) === folderOf(before.main) && kindOf(main) === kindOf(before.main));
  const settings = isAlike ? { options: { ...before.options, from: "", to: "", level: "" } } : { question: firstQuestionFor(project), options: {}, doubted: [] };
  change({ ...project, ...settings, ...(await legendFor(project)) });
}

current.onChange = showProject;
byId("question").append(...Object.entries(QUESTIONS).map(([name, { asks }]) => new Option(asks, name)));
byId("question").onchange = ({ target }) => change({ question: target.value });
byId("main").onchange = ({ target }) => whileBusy("busy", () => chooseMap(target.value));
byId("level").onchange = ({ target }) => change({ options: { ...current.project.options, level: target.value, from: "", to: "" }, world: "" });
byId("text").oninput = ({ target }) => {
  const { project } = current;
  change({ ...withText(project, target.value), legend: cellsOf(project) ? withRulesFor(target.value, project.legend, textOf(project)) : project.legend }, "text");
};
byId("legend").oninput = ({ target }) => change(withLegend(current.project, target.value), "legend");
byId("rows").onchange = byId("cols").onchange = () => ["rows", "cols"].every((id) => byId(id).value && byId(id).reportValidity()) && resize(+byId("rows").value, +byId("cols").value);
byId("options-panel").onsubmit = () => false;
byId("draft").onclick = byId("offer-draft").onclick = () => whileBusy("busy", draft);
byId("undo").onclick = () => step("past");
byId("redo").onclick = () => step("future");
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || byId("maps-view").hidden || event.target.matches("textarea, input:not([type])")) return;
  event.preventDefault();
  if (isPlaying()) takeBack();
  else step(key === "y" || event.shiftKey ? "future" : "past");
});
