// The page as a whole: its tabs, and the ways to open a map.
import { byId, contents, download, make, showVerdict, whileBusy } from "./dom.js";
import { cancel } from "./engine.js";
import { filesInDrop, legendFor, projectOf, readFiles, withFilesAdded } from "./files.js";
import { openJudge } from "./judge.js";
import { change, current, projectInLink } from "./project.js";
import { formsAreReady } from "./questions.js";

function showTab(id) {
  for (const tab of document.querySelector(`[data-shows="${id}"]`).parentNode.children) {
    tab.setAttribute("aria-pressed", tab.dataset.shows === id);
    byId(tab.dataset.shows).hidden = tab.dataset.shows !== id;
  }
}

// A map that cannot be opened leaves the old one in place.
function openProject(makeProject) {
  showTab("maps-view");
  return whileBusy("busy", async () => {
    try {
      await formsAreReady;
      change(await makeProject());
    } catch (error) {
      showVerdict("verdict", ["warning", "That could not be opened", error.message]);
    }
  });
}

// An example's first file is its map.
async function exampleProject({ files, question, options }) {
  const unpacked = await Promise.all(Object.entries(files).map(async ([name, packed]) => [name, new Uint8Array(await viewer.unpack(packed))]));
  const project = { files: new Map(unpacked), main: unpacked[0][0], question, options, opened: {} };
  return { ...project, ...(await legendFor(project)) };
}

const openChosen = (chosen, open = projectOf) => openProject(async () => open(await readFiles(await chosen), current.project));

const openLink = () => openProject(() => projectInLink(location.hash).catch(() => Promise.reject(new Error("the link is damaged, or was cut short"))));

for (const tab of document.querySelectorAll("[data-shows]")) {
  tab.onclick = () => {
    showTab(tab.dataset.shows);
    if (tab.dataset.shows === "judge-view") openJudge();
    if (tab.dataset.shows === "maps-view" && current.project) current.onChange();
  };
}

for (const label of new Set(contents.examples.map(({ group }) => group))) {
  const options = contents.examples.map(({ group, name }, i) => group === label && new Option(name, i)).filter(Boolean);
  byId("examples").append(make("optgroup", { label }, ...options));
}
byId("examples").onchange = ({ target }) => {
  const example = contents.examples[target.value];
  target.value = "";
  openProject(() => exampleProject(example));
};

for (const [id, open] of Object.entries({ files: projectOf, folder: projectOf, more: withFilesAdded })) {
  byId(`open-${id}`).onclick = () => byId(id).click();
  byId(id).onchange = ({ target }) => {
    openChosen([...target.files].map((file) => [file.webkitRelativePath || file.name, file]), open);
    target.value = "";
  };
}
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openChosen(filesInDrop(event.dataTransfer));
  });
}

byId("cancel").onclick = byId("judge-cancel").onclick = cancel;
byId("link").onfocus = ({ target }) => target.select();
byId("licences").onclick = async () => download("gridreach-licences.txt", await viewer.unpack(contents.notices));
addEventListener("hashchange", () => location.hash.startsWith("#map=") && openLink());
if (location.hash.startsWith("#map=")) openLink();
else openProject(() => exampleProject(contents.examples[0]));
