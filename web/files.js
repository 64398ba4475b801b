// Builds a project from files that the user dropped or chose.
import { CANCELLED, runCommand } from "./engine.js";
import { asOperand } from "./project.js";

const MOST_BYTES = 500e6;
// The extensions of map files, in order of preference. The first six are level editors' formats.
const MAP_KINDS = ["world", "ldtk", "tmx", "tmj", "tscn", "json", "xsb", "sok", "yaml", "yml", "tif", "tiff", "asc", "npy", "map", "txt", "csv", "tsv", "png", "pgm", "pbm", "ppm", "geojson"];
const SIDE_KINDS = ["toml", "tsx", "tsj", "tx", "tj", "tiled-project", "ldtkl", "tres", "gd", "uid", "godot", "prj", "tfw", "tifw", "pgw", "pngw", "wld", "xml", "msk"];

const NO_MAP = /(^|\/)(readme|licen[cs]e|changelog|credits|requirements|cmakelists)[^/]*\.txt$/i;
const PASSED_OVER = /(^|\/)(\.[^/]*|node_modules)\//;

const kindOf = (path) => path.split(".").pop().toLowerCase();
const rankOf = (path) => (MAP_KINDS.indexOf(kindOf(path)) + 1 || MAP_KINDS.length + 1) - 1;
const asText = (bytes) => (typeof bytes === "string" ? bytes : new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]]).decode(bytes));
const stemOf = (path) => path.replace(/\.[^./]*$/, "");
const isLevel = (path) => rankOf(path) < 6;

// A file of another kind may be a map too, since the engine detects the format from the content.
export function mapsAmong(files) {
  const isMap = (path) => {
    const sign = { json: /"layers"|"__header__"/, tscn: /tile_(map_)?data/, yaml: /image/, yml: /image/ }[kindOf(path)];
    return sign ? sign.test(asText(files.get(path))) : !SIDE_KINDS.includes(kindOf(path)) && !NO_MAP.test(path);
  };
  return [...files.keys()].filter(isMap).sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b));
}

// As [path, File] pairs. A drop's entries must be taken before anything is awaited.
export async function filesInDrop({ items, files }) {
  const found = [];
  async function visit(entry) {
    if (entry.isFile) return found.push([entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]);
    if (PASSED_OVER.test(`${entry.name}/`)) return;
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length; ) await Promise.all(batch.map(visit));
  }
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry && entry.isDirectory);
  if (!entries.length) return [...files].map((file) => [file.name, file]);
  await Promise.all([...items].map((item) => item.webkitGetAsEntry()).filter(Boolean).map(visit));
  return found;
}

// From a folder, reads only the files that may be maps or belong to one.
export async function readFiles(chosen) {
  const wanted = chosen.filter(([path]) => !path.includes("/") || ([...MAP_KINDS, ...SIDE_KINDS].includes(kindOf(path)) && !PASSED_OVER.test(path)));
  const megabytes = Math.ceil(wanted.reduce((sum, [, file]) => sum + file.size, 0) / 1e6);
  if (megabytes * 1e6 > MOST_BYTES) throw new Error(`these files take ${megabytes} MB, and the page holds at most ${MOST_BYTES / 1e6} MB; the gridreach command has no such limit`);
  return new Map(await Promise.all(wanted.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())])));
}

// Drafts from all maps of the main map's format, since links may lead to them. If that fails, uses only the main map.
export async function draftLegend({ files, main }) {
  const alike = isLevel(main) ? mapsAmong(files).filter((path) => kindOf(path) === kindOf(main)) : [main];
  const draft = await runCommand(["legend", ...alike.map(asOperand)], files);
  return draft === CANCELLED || !draft.error || alike.length === 1 ? draft : runCommand(["legend", asOperand(main)], files);
}

const legendsAmong = (files) => [...files.keys()].filter((path) => kindOf(path) === "toml" && /\brule\b/.test(asText(files.get(path))));

// Picks the legend that is named after the map. Otherwise picks the only legend, or the only one that is not named
// after another map. If there is none, a level gets a draft.
export async function legendFor(project, candidates = legendsAmong(project.files)) {
  const isNamedFor = (map) => (path) => stemOf(path) === stemOf(map);
  const shared = candidates.filter((path) => candidates.length === 1 || !mapsAmong(project.files).some(isNamedFor(path)));
  const path = candidates.find(isNamedFor(project.main)) || (shared.length === 1 && shared[0]);
  if (path) return { legend: asText(project.files.get(path)), legendIs: path };
  return isLevel(project.main) ? { legend: (await draftLegend(project)).out, legendIs: "a draft" } : { legend: "", legendIs: "" };
}

// A legend among the added files replaces the project's legend.
export async function withFilesAdded(files, before) {
  const project = { ...before, files: new Map([...before.files, ...files]), opened: {} };
  return legendsAmong(files).length ? { ...project, ...(await legendFor(project, legendsAmong(files))) } : project;
}

// Files with no map among them, such as a legend, are added to the current project. If the legend was edited here,
// opening the same map again (as after a save in an editor) keeps the legend and the options.
export async function projectOf(files, before) {
  const [main] = mapsAmong(files);
  if (!files.size) throw new Error("there is no map among these files");
  if (!main) return withFilesAdded(files, before);
  if (before && files.has(before.main) && before.legendIs === "edited") return { ...before, files, opened: {} };
  const isDrawn = ["xsb", "sok"].includes(kindOf(main)) || (kindOf(main) === "txt" && !/^\s*\d/.test(asText(files.get(main))));
  const project = { files, main, question: isLevel(main) || isDrawn ? "check" : "regions", options: {}, opened: {} };
  return { ...project, ...(await legendFor(project)) };
}
