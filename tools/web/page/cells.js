// Bits as cells. A row is one stop for Tab, and the arrow keys move within it.
import { make } from "./dom.js";

const wordsFor = new Map([
  ["?", "undefined"],
  ["*", "computed"],
]);

/**
 * @param {Row} row
 * @param {"input" | "output" | "map"} kind
 * @param {number} index
 */
export function drawRow(row, kind, index) {
  const isFlags = kind !== "map" && row.cells[0].label !== undefined;
  const cells = make("div", { class: `cells ${kind}`, role: "toolbar", "aria-label": row.name });
  let byte = cells;
  for (const cell of row.cells) {
    const isFirst = cell === row.cells[0];
    if (isFirst || (!isFlags && cell.bit % 8 === 7)) {
      byte = make(
        "span",
        isFlags
          ? { class: "flags" }
          : { class: "byte", "data-top": cell.bit, "data-low": cell.bit - (cell.bit % 8) },
      );
      cells.append(byte);
    }
    const name = isFlags ? cell.label : `${row.name} bit ${cell.bit}`;
    const source = kind === "map" && cell.label ? `${cell.label} bit ` : "";
    const attributes = {
      type: "button",
      id: `${kind}-${index}-${cell.bit}`,
      class: "cell",
      tabindex: isFirst ? 0 : -1,
      "data-row": index,
      "data-bit": cell.bit,
      "data-digit": source ? "moved" : cell.digit,
      "aria-label": `${name}: ${source}${wordsFor.get(cell.digit) ?? cell.digit}`,
    };
    byte.append(
      make("button", attributes, cell.label && make("small", {}, cell.label), cell.digit),
    );
  }
  const figures = make(
    "p",
    {},
    make("b", {}, row.name),
    " ",
    make("code", {}, row.hex),
    " ",
    make("span", { class: "quiet decimal" }, row.decimal),
  );
  return make("div", { class: `row ${kind}` }, figures, cells);
}

/** @param {EventTarget | null} target */
export function cellAt(target) {
  const cell = target instanceof Element ? target.closest(".cell") : null;
  if (!(cell instanceof HTMLElement)) return undefined;
  return {
    cell,
    kind: cell.id.split("-")[0],
    row: Number(cell.dataset.row),
    bit: Number(cell.dataset.bit),
  };
}

/** @param {HTMLElement} cell */
function rowOf(cell) {
  return [...(cell.closest(".cells")?.getElementsByTagName("button") ?? [])];
}

/** @param {HTMLElement} cell */
export function makeTabStop(cell) {
  for (const other of rowOf(cell)) other.tabIndex = other === cell ? 0 : -1;
}

/** @param {KeyboardEvent} event */
export function moveAmongCells(event) {
  const from = cellAt(event.target)?.cell;
  if (!from || event.altKey || event.metaKey) return;
  const cells = rowOf(from);
  const at = cells.findIndex((cell) => cell.id === from.id);
  const to = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - 8,
    ArrowDown: at + 8,
    Home: 0,
    End: cells.length - 1,
  }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  cells[to]?.focus();
}

/**
 * @param {HTMLElement | undefined} cell
 * @param {Origin | undefined} origin
 */
export function markOrigin(cell, origin) {
  for (const marked of document.querySelectorAll(".origin")) marked.classList.remove("origin");
  const sources =
    origin?.bits.map(([input, bit]) => document.getElementById(`input-${input}-${bit}`)) ?? [];
  for (const each of [cell, ...sources]) each?.classList.add("origin");
  const caption = document.getElementById("origin");
  if (caption) caption.textContent = origin?.text ?? caption.dataset.hint ?? "";
}
