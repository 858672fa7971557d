// Ties the address, the controls and the core together.
import { hashOf, stateIn } from "./address.js";
import { ask } from "./ask.js";
import { cellAt, makeTabStop, markOrigin, moveAmongCells } from "./cells.js";
import { byId, make, update } from "./dom.js";
import { drawForm, drawProblem, drawView } from "./draw.js";
import { drawForms } from "./forms.js";
import { jobs } from "./jobs.js";

const text = byId("text", HTMLTextAreaElement);
const profile = byId("profile", HTMLSelectElement);
const find = byId("find", HTMLInputElement);
const copy = byId("copy", HTMLButtonElement);
const answer = byId("answer", HTMLElement);
const about = byId("about", HTMLElement);
const jobInputs = [...byId("jobs", HTMLElement).getElementsByTagName("input")];

let state = stateIn(location.hash);
/** The state whose answer is on its way or drawn. */
let asked = state;
let narrowForms = (/** @type {string} */ _find) => {};
let addressTimer = 0;
let staleTimer = 0;
/** @type {Promise<OriginsView | undefined> | undefined} */
let origins;
/** @type {HTMLElement | undefined} */
let pointedAt;
let flips = Promise.resolve();
/** It stands for the question, and stays the same through its flips. */
let subject = {};
/** @type {object | undefined} */
let flipped;
/** @type {Record<string, string>} */
const lastTexts = {};

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", hashOf(state));
}

/** @param {Partial<State>} change  One that Back undoes */
function go(change) {
  writeAddress();
  state = { ...state, ...change };
  history.pushState(null, "", hashOf(state));
  return show();
}

/** @param {Partial<State>} change */
function edit(change) {
  state = { ...state, ...change };
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 200);
  return "find" in change ? showControls() : show();
}

/** @type {import("./draw.js").Link} */
function link(change, ...children) {
  return make(
    "a",
    { href: hashOf({ ...state, ...change }), "data-change": JSON.stringify(change) },
    ...children,
  );
}

/** @param {Event} event  Before a link is followed or copied, it takes in the present state */
async function follow(event) {
  const anchor = event.target instanceof Element && event.target.closest("a[data-change]");
  if (!anchor) return;
  const change = JSON.parse(anchor.getAttribute("data-change") ?? "");
  anchor.setAttribute("href", hashOf({ ...state, ...change }));
  if (
    !(event instanceof MouseEvent) ||
    event.type !== "click" ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey
  )
    return;
  event.preventDefault();
  await go(change);
  if (document.activeElement === document.body) answer.focus({ preventScroll: true });
  if ("text" in change) text.scrollIntoView({ block: "nearest" });
}

function showControls() {
  if (text.value !== state.text) text.value = state.text;
  if (find.value !== state.find) find.value = state.find;
  text.rows = Math.min(state.text.split("\n").length, 12);
  profile.value = state.profile;
  copy.textContent = "Copy link";
  for (const input of jobInputs) input.checked = input.value === state.job;
  byId("profile-label", HTMLElement).hidden = !["eval", "bits"].includes(state.job);
  narrowForms(state.find);
  const { hint, examples } = jobs[state.job];
  const label = byId("hint", HTMLElement);
  if (label.textContent === hint) return;
  label.textContent = hint;
  const links = examples.flatMap(([title, example]) => [" ", link({ text: example }, title)]);
  byId("examples", HTMLElement).replaceChildren("Try", ...links);
}

/**
 * Only a slow answer is greyed. A delayed transition would cost a new layer on each key.
 * @param {boolean} isBusy
 */
function setBusy(isBusy) {
  answer.ariaBusy = `${isBusy}`;
  clearTimeout(staleTimer);
  if (isBusy) staleTimer = setTimeout(() => answer.classList.add("stale"), 300);
  else answer.classList.remove("stale");
}

async function show() {
  const own = state;
  asked = own;
  subject = {};
  lastTexts[own.job] = own.text;
  origins = undefined;
  showControls();
  setBusy(true);
  /** @type {View | undefined} */
  const view = own.text.trim() === "" ? {} : await ask(own, () => asked === own);
  if (!view) return;
  byId("problem", HTMLElement).replaceChildren(...(view.error ? drawProblem(view.error) : []));
  text.ariaInvalid = `${view.error !== undefined}`;
  update(answer, view.command ? drawView(view, link) : []);
  setBusy(false);
  await showForm(view.form, () => asked === own);
}

/**
 * @param {string | undefined} name
 * @param {() => boolean} isWanted
 */
async function showForm(name, isWanted) {
  if (name === about.dataset.form) return;
  about.replaceChildren();
  delete about.dataset.form;
  /** @type {FormView | undefined} */
  const form = name === undefined ? undefined : await ask({ job: "form", text: name }, isWanted);
  if (!form?.form) return;
  about.replaceChildren(drawForm(form, link));
  about.dataset.form = name;
}

/** @param {Event} event */
async function point(event) {
  const target = cellAt(event.target);
  if (target && event.type === "focusin") makeTabStop(target.cell);
  pointedAt = target?.kind === "output" ? target.cell : undefined;
  if (!target || !pointedAt) return markOrigin(undefined, undefined);
  const own = asked;
  origins ??= ask({ ...own, job: "origins" }, () => asked === own);
  const view = await origins;
  if (pointedAt === target.cell) markOrigin(pointedAt, view?.origins?.[target.row][target.bit]);
}

/** @param {MouseEvent} event */
function flip(event) {
  const target = cellAt(event.target);
  if (target?.kind !== "input") return;
  // In turn, so that a quick second click starts from the first one's text.
  const clickedOn = subject;
  flips = flips.then(async () => {
    const own = asked;
    const question = { ...own, job: "flip", input: target.row, bit: target.bit };
    /** @type {View | undefined} */
    const view = await ask(question, () => asked === own && subject === clickedOn);
    if (view?.error) markOrigin(undefined, { text: view.error.message, bits: [] });
    if (!view?.text) return;
    // Back undoes a run of flips.
    const shown = (flipped === subject ? edit : go)({ text: view.text });
    subject = flipped = clickedOn;
    await shown;
  });
}

/** @param {string} name */
async function chooseForm(name) {
  /** @type {FormView | undefined} */
  const form = await ask({ job: "form", text: name });
  if (!form?.form) return;
  go({ job: "eval", text: form.example, lane: 0 });
  text.scrollIntoView({ block: "nearest" });
}

text.oninput = () => edit({ text: text.value });
find.oninput = () => edit({ find: find.value });
profile.onchange = () => go({ profile: profile.value });
for (const input of jobInputs)
  input.onchange = () =>
    go({
      job: input.value,
      text: lastTexts[input.value] ?? jobs[input.value].examples[0][1],
      lane: 0,
    });
copy.onclick = async () => {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Copy it from the address bar";
  }
};
answer.addEventListener("click", flip);
answer.addEventListener("keydown", moveAmongCells);
for (const type of ["pointerover", "focusin"]) answer.addEventListener(type, point);
for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, follow);
addEventListener("popstate", () => {
  clearTimeout(addressTimer);
  state = stateIn(location.hash);
  show();
});

show();
/** @type {TableView | undefined} */
const all = await ask({ job: "table" });
if (all?.forms) {
  profile.replaceChildren(...all.profiles.map((name) => make("option", {}, name)));
  narrowForms = drawForms(all.forms, chooseForm);
  showControls();
}
