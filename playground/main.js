/* global document, history, location, navigator, Option, performance, URL, window */
import { loadTranslator } from "../js/translator.js";
import { Editor } from "./editor.js";
import { examples } from "./examples.js";
import { decodeState, encodeState } from "./link.js";
import { showReflection } from "./reflection.js";

/** @import { InputKind, Options, Result, Target } from "../js/index.js" */

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} text */
const notify = (text) => (part("notice").textContent = text);

const krait = await loadTranslator(new URL("krait.wasm", import.meta.url)).catch((error) => {
  notify(`The translator did not load: ${error.message}`);
  throw error;
});
const menus = ["input", "dialect", "target", "entry"];
const source = new Editor(part("source"), "Source", update);
const output = new Editor(part("output"), "Output");
let latestSave = 0;

/** @param {string[]} names */
function offerEntryPoints(names) {
  const chosen = part("entry").value;
  const needsOne = part("target").value === "glsl" && names.length > 0;
  const options = names.map((name) => new Option(name, name, false, name === chosen));
  part("entry").replaceChildren(...(needsOne ? [] : [new Option("All", "")]), ...options);
}

/** @param {Result} result */
function showMessages({ ok, message }) {
  part("messages").textContent = message;
  part("messages").classList.toggle("failed", !ok);
}

function update() {
  /** @type {Options} */
  const options = {
    inputKind: /** @type {InputKind} */ (part("input").value),
    dialect: /** @type {Options["dialect"]} */ (part("dialect").value),
  };
  const reflected = krait.reflect(source.text, options);
  if (reflected.ok) {
    offerEntryPoints(reflected.reflection.entry_points.map((entry) => entry.source_name));
    part("reflection").replaceChildren(...showReflection(reflected.reflection));
  }
  options.entryPoint = part("entry").value || undefined;
  options.minify = part("minify").checked;
  const start = performance.now();
  const result = krait.translate(source.text, /** @type {Target} */ (part("target").value), options);
  part("time").textContent = `${(performance.now() - start).toFixed(1)} ms`;
  if (result.ok) output.text = String(result.code);
  part("output").classList.toggle("stale", !result.ok);
  part("reflection").classList.toggle("stale", !reflected.ok);
  showMessages(result);
  source.mark(result.diagnostics);
  notify("");
  saveInAddress();
}

async function currentLink() {
  const state = Object.fromEntries(menus.map((id) => [id, part(id).value]));
  const fragment = await encodeState({ ...state, minify: part("minify").checked, source: source.text });
  return new URL(`#${fragment}`, location.href).href;
}

// So that a reload loses nothing. Browsers limit how often the address may change.
function saveInAddress() {
  window.clearTimeout(latestSave);
  latestSave = window.setTimeout(async () => history.replaceState(null, "", await currentLink()), 400);
}

/** @param {Record<string, unknown>} state */
function show(state) {
  part("entry").replaceChildren(new Option(String(state.entry ?? "")));
  for (const id of menus) if (state[id]) part(id).value = String(state[id]);
  part("minify").checked = Boolean(state.minify);
  source.text = String(state.source ?? "");
  update();
}

/** @param {File} file */
async function open(file) {
  const kinds = file.name.toLowerCase().split(".").slice(1);
  if (!kinds.includes("spv")) {
    const input = kinds.find((kind) => /^(wgsl|vert|frag|comp|task|mesh|spvasm)$/.test(kind));
    // Most GLSL files that do not name their stage are fragment shaders.
    return show({ input: input ?? (kinds.includes("glsl") ? "frag" : undefined), source: await file.text() });
  }
  const result = krait.translate(await file.arrayBuffer(), "spvasm", {
    fileName: file.name, inputKind: "spv", unchecked: ["all"], keepCoordinateSpace: true,
  });
  if (result.ok) show({ input: "spvasm", target: "wgsl", source: result.code });
  else showMessages(result);
}

async function showLink() {
  try {
    show(location.hash ? await decodeState(location.hash.slice(1)) : Object.values(examples)[0]);
  } catch {
    notify("This link is damaged: perhaps its end was cut off.");
  }
}

part("example").append(...Object.keys(examples).map((name) => new Option(name)));
part("example").onchange = () => {
  show(examples[part("example").value]);
  part("example").value = "";
};
for (const id of [...menus, "minify"]) part(id).onchange = update;
part("open").onclick = () => part("file").click();
part("file").onchange = async () => {
  const [file] = part("file").files ?? [];
  if (file) await open(file);
  part("file").value = "";
};
part("share").onclick = async () => {
  history.replaceState(null, "", await currentLink());
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Link copied.");
  } catch {
    notify("The link is in the address bar.");
  }
};
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  open(file);
}, { capture: true });
window.addEventListener("hashchange", showLink);
await showLink();
