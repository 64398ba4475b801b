// Asks the project's question, and shows what comes back.
import { showAssumptions } from "./assumptions.js";
import { countOpenQuestions, elementsOfCards } from "./cards.js";
import { byId, make, showNotices, showTab, showVerdict } from "./dom.js";
import { showTools } from "./tools.js";
import { CANCELLED, runCommand } from "./engine.js";
import { commandLine, current, filesOf, wordsOf } from "./project.js";
import { QUESTIONS, counted, inWords, optionsOf } from "./questions.js";
import { cardOfRaster } from "./raster.js";
import { sceneOf } from "./scene.js";
import { nameIn } from "./kinds.js";

let framed = {}; // the `opened` of the project, and the world, that the view was last fitted to

const ask = (project) => runCommand([...wordsOf(project), "--json"], filesOf(project), ["-o", "answer.html"]);
const hasPassed = ({ verdict }) => ["always", "winnable"].includes(verdict);

const nameOfLevel = (level) => (/^\d+$/.test(level) ? `level ${level}` : level);

// Extracts the pictures' JSON from the HTML page that the engine saved.
function drawingIn(page) {
  const text = new TextDecoder().decode(page);
  const start = text.indexOf('id="data">') + 'id="data">'.length;
  return JSON.parse(viewer.readable(text.slice(start, text.indexOf("</script", start))));
}

// An outcome has a verdict, and may have notices, figures, a drawing, the answer's JSON, and what it `asks` of the user.

// A check of several levels prints one line for each. The first failure is shown, as on the engine's HTML page.
function outcomeOfSuccess(project, { out, warnings, saved }) {
  const lines = out.trim().split("\n").map((line) => JSON.parse(viewer.readable(line)));
  const json = lines.find((line) => !hasPassed(line)) || lines[0];
  const { verdict, figures } = QUESTIONS[project.question];
  const leftOut = (json.left_out || []).map(({ what, count }) => `${what} (${count})`).join(", ");
  const others = lines.length > 1 && `Each level was checked alone, and ${lines.filter(hasPassed).length} of ${lines.length} passed. This one is ${nameOfLevel(json.level)}.`;
  const notices = [others, ...warnings, leftOut && `Ignored by the last rule of the legend: ${leftOut}`];
  return { verdict: verdict(json), notices, figures: figures && figures(json, project.options), drawing: drawingIn(saved), json, levels: lines.map(({ level }) => level) };
}

// Only the picture is shown, so any reading of an ambiguous map will do.
async function drawingOfRefusedMap(project) {
  const reading = Object.fromEntries(optionsOf("regions").filter(({ reads }) => reads).map(({ flag }) => [flag, project.options[flag]]));
  for (const guess of [{}, { have: "all", unknown: "wall" }]) {
    const { saved, error } = project === current.project ? await ask({ ...project, question: "regions", options: { ...reading, ...guess } }) : {};
    if (saved) return drawingIn(saved);
    if (!error) break;
  }
  return null;
}

// The map is still shown, so that the user can draw on it or set a start.
async function outcomeOfRefusal(project, { error, warnings }, { level, raster }) {
  const outcome = { notices: warnings, drawing: level || raster ? null : await drawingOfRefusedMap(project) };
  const { open, values } = project.options;
  if (raster && raster.kind !== "colours" && !level && !open && !values && /--(open|values)\b/.test(error))
    return { ...outcome, verdict: ["plain", "What do the values mean?", "Say it under Meanings, and the answer follows."], asks: "cards" };
  if (/--from\b/.test(error) && !project.options.from && !project.options.sources)
    return { ...outcome, verdict: ["plain", "Where does it start?", "Choose Start above the map, and then click a cell."] };
  const advice = error.includes("there is no file at") ? ". Here, open the folder that holds them all." : "";
  return { ...outcome, verdict: ["warning", "No answer yet", inWords(error) + advice], offersDraft: !project.legend.trim() && /legend/.test(error) };
}

async function outcomeOf(project, scene) {
  if (scene.raster && scene.raster.kind === "volume") {
    const advice = `The page shows only flat maps. For a volume, use the command:\n${commandLine(["regions", nameIn(project.main)])}`;
    return { verdict: ["warning", "This is a volume", advice + (/\.tiff?$/i.test(project.main) ? "\nTo see one plane here, give its page under Options." : "")] };
  }
  const open = scene.level ? countOpenQuestions(scene.level, project) : 0;
  if (open) return { verdict: ["plain", `${counted(open, "question")} for you`, "Each card shows its things on the map when you point at it or tap it. Choose what they mean."], asks: "cards" };
  const result = await ask(project);
  if (result === CANCELLED) return CANCELLED;
  return result.saved && !result.error ? outcomeOfSuccess(project, result) : outcomeOfRefusal(project, result, scene);
}

async function showDrawing(project, outcome, { level, raster, backdrop }) {
  const ownDrawing = level && level.drawing ? JSON.parse(viewer.readable(JSON.stringify(level.drawing))) : raster && raster.drawing;
  const drawing = outcome.drawing || ownDrawing;
  if (!drawing) return null;
  const [picture] = drawing.pictures;
  const fits = backdrop && String(picture.size.slice(0, 2)) === String(ownDrawing.pictures[0].size.slice(0, 2));
  const keepView = framed.opened === project.opened && framed.world === (level && level.world);
  framed = { opened: project.opened, world: level && level.world };
  await viewer.show(picture, drawing, { keepView, behind: fits ? backdrop : null, isPlain: Boolean(raster) && drawing === raster.drawing });
  return picture;
}

let wasAsking = false;

// The cards come to the front when they have a question. A level's answer follows its last one.
function showCards(project, outcome, { level, raster, backdrop }) {
  const hasValues = raster && ["classes", "numbers"].includes(raster.kind);
  const cards = level ? elementsOfCards(level, project, backdrop) : hasValues ? [cardOfRaster(raster, project, Boolean(outcome.json))] : [];
  const focused = byId("cards").contains(document.activeElement) ? [...byId("cards").querySelectorAll("input")].indexOf(document.activeElement) : -1;
  byId("cards").replaceChildren(...cards);
  if (focused >= 0 && !level) byId("cards").querySelectorAll("input")[focused].focus();
  byId("cards").inert = false;
  byId("cards-tab").hidden = !cards.length;
  viewer.setSpotlight(null);
  const isAsking = outcome.asks === "cards";
  const isTyping = document.activeElement.matches("textarea, input:not([type])");
  if (isAsking && !isTyping) showTab("cards");
  else if (!byId("cards").hidden && (!cards.length || (wasAsking && level))) showTab("answer-panel");
  if (isAsking && level) byId("cards").parentNode.scrollTop = 0;
  wasAsking = isAsking;
}

function showFigures(figures) {
  const given = Object.entries(figures || {}).filter(([, value]) => value);
  byId("figures").replaceChildren(...given.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

// The levels of a project or a pack are known only while none is chosen. Those of a pack are chosen by position.
function showLevels({ options: { level: chosen = "" } }, { levels = [], json }, level) {
  const all = level ? (level.worlds || []).map((name) => new Option(name)) : levels.map((name, i) => new Option(nameOfLevel(name), i + 1));
  const inSight = chosen ? null : level ? level.world : json && nameOfLevel(json.level);
  if (!chosen || ![...byId("level").options].some(({ value }) => value === chosen)) byId("level").replaceChildren(new Option("", ""), ...(chosen ? [new Option(chosen)] : all));
  byId("level").options[0].text = inSight ? `All, showing ${inSight}` : "All levels";
  Object.assign(byId("level"), { value: chosen, hidden: !chosen && all.length < 2 });
}

function noticeOfMissing({ missing }, { pictures }) {
  if (!missing.length) return null;
  const names = missing.slice(0, 3).map((path) => nameIn(path)).join(", ") + (missing.length > 3 ? ` and ${missing.length - 3} more` : "");
  return `${pictures.size ? "Some art is not drawn" : "To see its art, drop the whole folder"}. These pictures are missing or unreadable: ${names}`;
}

export async function answer(project) {
  const isOld = () => project !== current.project;
  let scene = await sceneOf(project);
  let outcome = scene === CANCELLED || isOld() ? CANCELLED : await outcomeOf(project, scene);
  const world = outcome.json && outcome.json.level;
  if (!isOld() && world && scene.level && scene.level.world !== world && scene.level.worlds.includes(world)) scene = await sceneOf(project, world);
  if (isOld()) return;
  if (scene === CANCELLED || outcome === CANCELLED) outcome = { verdict: ["warning", "Cancelled", "Change the map or an option to ask again."] };
  if (scene === CANCELLED) scene = { missing: [] };
  const picture = await showDrawing(project, outcome, scene);
  if (isOld()) return;
  const doubted = showAssumptions(outcome.json, project);
  showVerdict("verdict", doubted.length ? ["warning", "No verdict for such a game", `gridreach has no other rules for “${doubted.join("” and “")}”, so its verdict would not be about your game.`] : outcome.verdict);
  showNotices("notices", [...(outcome.notices || []), noticeOfMissing(scene, project)].filter(Boolean).map(inWords));
  showFigures(!doubted.length && outcome.figures);
  showCards(project, outcome, scene);
  showLevels(project, outcome, scene.level);
  byId("summary").textContent = outcome.json ? picture.summary : "";
  byId("offer-draft").hidden = !outcome.offersDraft;
  byId("answer-panel").inert = !outcome.json || doubted.length > 0;
  document.querySelector("main").classList.toggle("stale", !picture);
  document.querySelector("main").classList.toggle("of-another-map", framed.opened !== project.opened);
  const isPlayable = Boolean(outcome.json) && ["check", "route"].includes(project.question) && !scene.raster;
  await showTools(project, { level: scene.level, world, isPlayable, hasPicture: Boolean(picture) });
}
