// A project holds the files, a legend, a question and its options. It is immutable: a change replaces it.
import { gameOf, nameIn } from "./kinds.js";
import { QUESTIONS, allOptions, optionsOf } from "./questions.js";

export const LEGEND_FILE = "legend.toml";
const MOST_LINKED = 20000; // characters of a map and its legend

export const current = { project: null, onChange: null };
const undoHistory = { past: [], future: [], lastCause: null };

// `legends` has what was edited for each game, and `doubted` the assumptions that were turned off. The view is fitted
// again when `opened` changes, and the files are stored again when `batch` does.
export function newProject(fields) {
  const blank = { pictures: new Map(), legend: "", legendIs: "", isDrafted: false, legends: {}, options: {}, doubted: [], world: "" };
  return { ...blank, ...fields, opened: {}, batch: Math.random() };
}

// Consecutive changes with the same `cause` are undone together, such as one stroke or continuous typing.
export function change(fields, cause = null) {
  if (current.project && (!cause || cause !== undoHistory.lastCause)) undoHistory.past = [...undoHistory.past.slice(-199), current.project];
  Object.assign(undoHistory, { future: [], lastCause: cause });
  current.project = { ...current.project, ...fields };
  current.onChange();
}

export const canStep = (way) => undoHistory[way].length > 0;

// `way` is "past" to undo, and "future" to redo.
export function step(way) {
  if (!canStep(way)) return;
  undoHistory[way === "past" ? "future" : "past"].push(current.project);
  undoHistory.lastCause = null;
  current.project = undoHistory[way].pop();
  current.onChange();
}

export const withText = ({ files, main }, text) => ({ files: new Map([...files, [main, text]]) });

// `earlier` outlives the project: it has the legend that was last edited for each level, with the newest last.
export function withLegend(project, legend) {
  const earlier = [...(project.earlier || []).filter(([main]) => main !== project.main).slice(-19), [project.main, legend]];
  return { legend, legendIs: "edited here", legends: { ...project.legends, [gameOf(project)]: legend }, earlier };
}

// Null unless it is short UTF-8 text.
export function textOf({ files, main }) {
  const content = files.get(main);
  if (typeof content === "string") return content;
  if (content.length > 300000 || content.includes(0)) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    return null;
  }
}

export const filesOf = ({ files, legend }) => (legend.trim() ? new Map([...files, [LEGEND_FILE, legend]]) : files);

export const asOperand = (path) => (path.startsWith("-") ? `./${path}` : path);

export function wordsOf({ question, main, legend, options }) {
  const given = optionsOf(question).filter(({ flag }) => options[flag]);
  const wordsFor = ({ flag, on }) => (on === true ? [`--${flag}`] : options[flag].startsWith("-") ? [`--${flag}=${options[flag]}`] : [`--${flag}`, options[flag]]);
  return [question, asOperand(main), ...(legend.trim() ? ["--legend", LEGEND_FILE] : []), ...given.flatMap(wordsFor)];
}

// Windows shells support only double quotes, so those are used unless a POSIX shell would expand something inside them.
export function commandLine(words) {
  const quoted = (word) => (/["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`);
  return ["gridreach", ...words.map((word) => (/^[\w.,/:=-]+$/.test(word) ? word : quoted(word)))].join(" ");
}

// Returns null unless the project is one small text map.
export async function linkTo(project) {
  const { files, main, legend, question, options } = project;
  const text = textOf(project);
  if ([...files.keys()].filter((path) => !path.endsWith(".toml")).length > 1 || text === null || text.length + legend.length > MOST_LINKED) return null;
  const deflated = new Response(JSON.stringify({ version: 2, main, text, legend, question, options })).body.pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return `${location.href.split("#")[0]}#map=${encodeURIComponent(btoa(String.fromCharCode(...bytes)))}`;
}

// A link with no version was made when these were the defaults. They are filled in, so that it keeps its answer.
function defaultsOfFirstLinks(question, text) {
  if (/^\s*type\s+octile/i.test(text)) return ["spread", "cost", "route"].includes(question) ? { corners: "any" } : {};
  return /^\s*(ncols|nrows|[xy]llc\w+|cellsize)\s/i.test(text) && ["cost", "route"].includes(question) ? { connectivity: "4", per: "cell" } : {};
}

// A URL is untrusted input, so accept only what linkTo() could have written, and throw on anything else.
export async function projectInLink(fragment) {
  const bytes = await viewer.unpack(decodeURIComponent(fragment.slice("#map=".length, 4 * MOST_LINKED)));
  const { version, main, text, legend, question, options } = JSON.parse(new TextDecoder().decode(bytes));
  const given = allOptions().map(({ flag }) => [flag, options[flag]]).filter(([, value]) => value);
  const texts = [main, text, legend, question, ...given.map(([, value]) => value)];
  if (texts.some((one) => typeof one !== "string" || one.length > MOST_LINKED) || !Object.keys(QUESTIONS).includes(question)) throw new Error("not a map");
  const name = nameIn(main).replace(/^\.*$/, "map.txt");
  return newProject({ files: new Map([[name, text]]), main: name, legend, legendIs: "from the link", question, options: { ...(version ? {} : defaultsOfFirstLinks(question, text)), ...Object.fromEntries(given) } });
}
