// The searchable table of forms.
import { byId, make, table } from "./dom.js";

/**
 * Draws it, and gives the function that narrows it to some words.
 * @param {TableView["forms"]} forms
 * @param {(form: string) => void} choose
 */
export function drawForms(forms, choose) {
  const drawn = table(
    ["Form", "Does"],
    forms.map(({ form, family, summary }) => {
      const button = make("button", { type: "button", class: "link" }, make("code", {}, form));
      button.onclick = () => choose(form);
      return [button, make("span", {}, make("span", { class: "quiet" }, `${family}: `), summary)];
    }),
  );
  byId("forms", HTMLElement).replaceChildren(drawn);
  const rows = [...drawn.getElementsByTagName("tr")].slice(1);
  const texts = forms.map((each) => Object.values(each).join(" ").toLowerCase());
  /** @type {string | undefined} */
  let shown;
  return (/** @type {string} */ find) => {
    if (find === shown) return;
    shown = find;
    const words = find.toLowerCase().split(/\s+/);
    for (const [at, row] of rows.entries())
      row.hidden = !words.every((word) => texts[at].includes(word));
    byId("count", HTMLElement).textContent =
      `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
}
