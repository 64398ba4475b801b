// Asks the project's question, and shows what comes back.
import { byId, make, showNotices, showVerdict } from "./dom.js";
import { CANCELLED, runCommand } from "./engine.js";
import { current, filesOf, wordsOf } from "./project.js";
import { QUESTIONS, optionsOf } from "./questions.js";

let framed = null; // the `opened` of the project that the view was last fitted to

// Extracts the picture's JSON from the HTML page that the engine saved, and gives it to the viewer.
async function drawAnswer(project, page) {
  const text = new TextDecoder().decode(page);
  const start = text.indexOf('id="data">') + 'id="data">'.length;
  const drawing = JSON.parse(text.slice(start, text.indexOf("</script", start)));
  const keepsView = framed === project.opened;
  framed = project.opened;
  await viewer.show(drawing.pictures[0], drawing, keepsView);
  return drawing.pictures[0];
}

const ask = (project) => runCommand([...wordsOf(project), "--json"], filesOf(project), ["-o", "answer.html"]);

function showFigures(figures) {
  const given = Object.entries(figures).filter(([, value]) => value);
  byId("figures").replaceChildren(...given.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

// Even if the question failed, try to show the map, so that the user can draw on it or set a start.
async function showFailure(project, { error, warnings }) {
  const advice = error.includes("there is no file at") ? ". Here, open the folder that holds them all." : "";
  showVerdict("verdict", ["warning", "No answer yet: this needs your decision", error + advice]);
  showNotices("notices", warnings);
  showFigures({});
  byId("summary").textContent = "";
  if (project !== current.project) return false;
  const reading = Object.fromEntries(optionsOf("regions").filter(({ reads }) => reads).map(({ flag }) => [flag, project.options[flag]]));
  // Only the picture is shown, so any interpretation of an ambiguous map is acceptable.
  for (const guess of [{}, { have: "all", unknown: "wall" }, { values: "classes" }]) {
    const { saved, error: refusal } = await ask({ ...project, question: "regions", options: { ...reading, ...guess } });
    if (saved) return Boolean(await drawAnswer(project, saved));
    if (!refusal || project !== current.project) break;
  }
  return false;
}

// A check of several levels prints one line for each. Show the first failure, as the engine's HTML page does.
async function showSuccess(project, { out, warnings, saved }) {
  const lines = out.trim().split("\n").map((line) => JSON.parse(line));
  const json = lines.find((line) => !["always", "winnable"].includes(line.verdict)) || lines[0];
  const { verdict, figures } = QUESTIONS[project.question];
  const leftOut = (json.left_out || []).map(({ what, count }) => `${what} (${count})`).join(", ");
  const levels = lines.map(({ level, verdict: word }) => `${level}: ${word}`).join(", ");
  byId("summary").textContent = (await drawAnswer(project, saved)).summary;
  showVerdict("verdict", verdict(json));
  showNotices("notices", [
    lines.length > 1 && `Each level was checked alone (${levels}). This is ${json.level}; name another under Options.`,
    ...warnings,
    leftOut && `Ignored by the last rule of the legend: ${leftOut}`,
  ].filter(Boolean));
  showFigures(figures ? figures(json, project.options) : {});
  return true;
}

export async function answer(project) {
  const result = await ask(project);
  if (result === CANCELLED && project !== current.project) return;
  if (result === CANCELLED) showVerdict("verdict", ["warning", "Cancelled", "Change the map or an option to ask again."]);
  const isDrawn = result !== CANCELLED && (await (result.saved && !result.error ? showSuccess : showFailure)(project, result));
  if (project !== current.project) return;
  document.querySelector("main").classList.toggle("stale", !isDrawn);
  document.querySelector("main").classList.toggle("of-another-map", framed !== project.opened);
  byId("answer-panel").inert = !isDrawn;
}
