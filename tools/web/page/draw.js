// The core's views as elements.
import { drawRow } from "./cells.js";
import { card, make, table } from "./dom.js";

/** @typedef {(change: Partial<State>, ...children: (Node | string)[]) => HTMLElement} Link */

/** @param {Problem} problem */
export function drawProblem({ message, before, at, after }) {
  const context = 80;
  const line = make(
    "pre",
    {},
    before.slice(-context),
    make("mark", {}, at.slice(0, 4 * context) || " "),
    after.slice(0, context),
  );
  return [...(before || at ? [line] : []), make("p", {}, make("b", {}, "Error: "), message)];
}

/** @param {Note} note */
function drawKind({ kind }) {
  return make("span", { class: "kind", "data-kind": kind }, kind);
}

/** @param {Note} note */
function drawNote(note) {
  return make(
    "li",
    {},
    drawKind(note),
    " ",
    note.name && make("b", {}, `${note.name}: `),
    note.text,
  );
}

/**
 * @param {Chip[]} chips
 * @param {Link} link
 */
function drawChips(chips, link) {
  /** @type {(text: string) => HTMLElement} */
  const digits = (text) =>
    make(
      "code",
      {},
      ...text
        .split(/(\?+)/)
        .map((part) => (part.startsWith("?") ? make("span", { "data-digit": "?" }, part) : part)),
    );
  const flags = chips[0].outputs[1]?.cells ?? [];
  const rows = chips.map(({ profile, meaning, measured, outputs }) => {
    const name = link({ profile }, profile);
    name.title = meaning;
    if (!measured)
      return [name, make("span", { class: "quiet" }, "not measured"), ...flags.map(() => "")];
    return [
      name,
      digits(outputs[0].hex),
      ...(outputs[1]?.cells ?? []).map((cell) => digits(cell.digit)),
    ];
  });
  const heads = ["Profile", "Result", ...flags.map((cell) => cell.label ?? "")];
  return card("What each chip gives", make("div", { class: "chips" }, table(heads, rows)));
}

/**
 * @param {Twins} twins
 * @param {Link} link
 */
function drawTwins({ title, inputs, rows }, link) {
  const lines = rows.map((row) => [
    row.family,
    link({ text: row.text }, make("code", {}, row.spelling)),
    make(
      "code",
      { class: row.differs ? "differs" : "same" },
      row.result,
      row.differs && " (differs)",
    ),
  ]);
  const about = make(
    "p",
    { class: "quiet" },
    "32 bits of each result, at ",
    make("code", {}, inputs),
  );
  return card(
    `In other families: ${title.toLowerCase()}`,
    about,
    table(["Family", "Spelling", "Result"], lines),
  );
}

/**
 * @param {AnswerView} view
 * @param {Link} link
 */
function drawLanes(view, link) {
  const lanes = view.lanes.map((digits, lane) => {
    const one = link({ lane }, make("small", {}, `${lane}`), make("code", {}, digits));
    one.id = `lane-${lane}`;
    one.setAttribute("aria-label", `lane ${lane}: ${digits}`);
    if (lane === view.lane) one.setAttribute("aria-current", "true");
    return one;
  });
  const notes = make("ul", { class: "notes" }, ...view.notes.map(drawNote));
  return card("All lanes, in hex", make("div", { class: "lanes" }, ...lanes), notes);
}

/**
 * @param {AnswerView} view
 * @param {Link} link
 */
function drawAnswer(view, link) {
  const hint = "Click an input bit to flip it. Point at a result bit to see where it comes from.";
  const isWarp = view.lanes.length > 0;
  const bits = card(
    `${isWarp ? `Lane ${view.lane}` : "Answer"}: ${view.outputs[0].hex}`,
    view.claim &&
      make("p", { id: "claim" }, "The result after -> ", make("b", {}, view.claim), "."),
    ...view.inputs.map((row, index) => drawRow(row, "input", index)),
    make("hr", {}),
    ...view.outputs.map((row, index) => drawRow(row, "output", index)),
    make("p", { id: "origin", class: "quiet", role: "status", "data-hint": hint }, hint),
    !isWarp && make("ul", { class: "notes" }, ...view.notes.map(drawNote)),
  );
  return [
    ...(isWarp ? [drawLanes(view, link)] : []),
    bits,
    ...(view.chips.length > 0 ? [drawChips(view.chips, link)] : []),
    ...view.twins.map((twins) => drawTwins(twins, link)),
  ];
}

/**
 * @param {View} view
 * @param {Link} link
 */
export function drawView(view, link) {
  const text = make("pre", { id: "printed", tabindex: 0 }, view.text);
  const command = make("pre", { id: "command", tabindex: 0 }, view.command);
  const cards = view.outputs ? drawAnswer(/** @type {AnswerView} */ (view), link) : [];
  if (view.map) {
    const key =
      "A cell names the input bit that it copies, or with ~ inverts. * is computed, and ? can be undefined.";
    cards.push(
      card(
        "Where each bit comes from",
        drawRow(view.map, "map", 0),
        make("p", { class: "quiet" }, key),
        text,
      ),
    );
  }
  if (view.solved) cards.push(card("Answer", text));
  if (view.needs)
    return [card("Run this on your machine", make("p", {}, view.needs), command), ...cards];
  const printed = view.outputs && make("details", {}, make("summary", {}, "What it prints"), text);
  return [...cards, card("As a command", command, printed)];
}

/**
 * @param {FormView} form
 * @param {Link} link
 */
export function drawForm(form, link) {
  const rules = form.rules.map((rule) => {
    const item = drawNote(rule);
    const label = rule.example.length > 100 ? "Show a case" : rule.example;
    if (rule.example) item.append(" ", link({ text: rule.example }, make("code", {}, label)));
    return item;
  });
  const evidence = form.evidence.map((each) => [each.strength, each.source, each.extent]);
  return card(
    `About ${form.syntax}`,
    make("p", {}, `${form.summary[0].toUpperCase()}${form.summary.slice(1)}. ${form.note}`),
    make("p", { class: "quiet" }, `${form.manual}. Needs ${form.needs}.`),
    rules.length > 0 && make("h3", {}, "Edge cases"),
    make("ul", { class: "notes" }, ...rules),
    evidence.length > 0 && make("h3", {}, "Evidence"),
    evidence.length > 0 &&
      make("div", { class: "evidence" }, table(["Strength", "Source", "Extent"], evidence)),
  );
}
