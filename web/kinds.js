// Sorts files by their names: maps, what belongs to a map, legends and pictures.

const LEVEL_KINDS = ["world", "ldtk", "tmx", "tmj", "tscn", "json"];
// In order of preference.
const MAP_KINDS = [...LEVEL_KINDS, "xsb", "sok", "yaml", "yml", "tif", "tiff", "asc", "npy", "map", "txt", "csv", "tsv", "png", "pgm", "pbm", "ppm", "geojson"];
const SIDE_KINDS = ["toml", "tsx", "tsj", "tx", "tj", "tiled-project", "ldtkl", "tres", "gd", "uid", "godot", "prj", "tfw", "tifw", "pgw", "pngw", "wld", "xml", "msk"];
const PICTURE_KINDS = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "svg"];
// A file of these kinds is a map only if it has these words.
const SIGNS = { json: /^(?=[^]*"layers")(?=[^]*"tilewidth")|"__header__"/, tscn: /tile_(map_)?data/, yaml: /^image\s*:/m, yml: /^image\s*:/m };
const NO_MAP = /(^|\/)(readme|licen[cs]e|changelog|credits|requirements|cmakelists|notes|source|ofl|copying|authors)[^/]*\.txt$/i;

export const kindOf = (path) => path.split(".").pop().toLowerCase();
export const nameIn = (path) => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
export const asText = (bytes) => (typeof bytes === "string" ? bytes : new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]]).decode(bytes));
export const isPicture = (path) => PICTURE_KINDS.includes(kindOf(path));
export const isUseful = (path) => [MAP_KINDS, SIDE_KINDS, PICTURE_KINDS].some((kinds) => kinds.includes(kindOf(path)));

// A file of an unknown kind may be a map too, since the engine detects the format from the content.
function isMap(path, files) {
  const sign = SIGNS[kindOf(path)];
  return sign ? sign.test(asText(files.get(path))) : !SIDE_KINDS.includes(kindOf(path)) && !NO_MAP.test(path);
}

export const isOfAnEditor = (path) => LEVEL_KINDS.includes(kindOf(path));
export const isLevel = (path, files) => isOfAnEditor(path) && isMap(path, files);

export function mapsAmong(files) {
  const rankOf = (path) => MAP_KINDS.indexOf(kindOf(path)) + 1 || MAP_KINDS.length + 1;
  const maps = [...files.keys()].filter((path) => isMap(path, files));
  // Any scene may be a level if none has tiles.
  return (maps.length ? maps : [...files.keys()].filter((path) => kindOf(path) === "tscn")).sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b, "en", { numeric: true }));
}

export const legendsAmong = (files) => [...files.keys()].filter((path) => kindOf(path) === "toml" && /\brule\b/.test(asText(files.get(path))));

// The maps of one game share what their tiles mean. An LDtk file is a game. For another level, that is the nearest folder
// with an editor's project file, or else its own. Any other map stands alone.
export function gameOf({ main, files }) {
  if (!isOfAnEditor(main) || kindOf(main) === "ldtk") return main;
  const roots = [...files.keys()].filter((path) => /(project\.godot|\.tiled-project)$/.test(path)).map(folderOf);
  return roots.filter((root) => main.startsWith(root)).sort().pop() ?? folderOf(main);
}
