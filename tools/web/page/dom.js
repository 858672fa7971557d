// Making elements. Strings only ever become text.

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string | false | undefined)} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * @param {string} title
 * @param {...(Node | string | false | undefined)} children
 */
export function card(title, ...children) {
  return make("section", { class: "card" }, make("h2", {}, title), ...children);
}

/**
 * @param {string[]} heads
 * @param {(Node | string)[][]} rows
 */
export function table(heads, rows) {
  /** @type {(cells: (Node | string)[], tag: string) => HTMLElement} */
  const line = (cells, tag) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const body = make("tbody", {}, ...rows.map((cells) => line(cells, "td")));
  return make("table", {}, make("thead", {}, line(heads, "th")), body);
}

/**
 * As replaceChildren, but what has not changed stays, with its focus and its layout.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function update(parent, children) {
  for (const extra of [...parent.childNodes].slice(children.length)) extra.remove();
  for (const [at, wanted] of children.entries()) {
    const old = parent.childNodes[at];
    if (
      old instanceof HTMLElement &&
      wanted instanceof HTMLElement &&
      old.tagName === wanted.tagName &&
      old.id === wanted.id
    ) {
      // Which part is open, and which cell is the stop for Tab, are the reader's choices.
      for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
        const value = wanted.getAttribute(name);
        if (name === "open" || name === "tabindex" || value === old.getAttribute(name)) continue;
        value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
      }
      update(old, [...wanted.childNodes]);
    } else if (!old) {
      parent.append(wanted);
    } else if (!old.isEqualNode(wanted)) {
      old.replaceWith(wanted);
    }
  }
}
