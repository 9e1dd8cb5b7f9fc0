// A list of any length. Only the rows in view exist as elements.

import { h } from "arcmine/dom.js";

const ROW_HEIGHT = 92;
const SPARE_ROWS = 3;

export class VirtualList {
  #items = [];
  #rows = new Map();
  #active = -1;
  #scrolled = 0;
  #track = h("div.track", { style: `--row-height:${ROW_HEIGHT}px` });

  /** `rowOf` returns an item's link, and `pointAt` hears which item the user is on, if any. */
  constructor(label, { rowOf, pointAt }) {
    Object.assign(this, { rowOf, pointAt });
    const attributes = {
      role: "listbox",
      tabindex: 0,
      "aria-label": label,
      onscroll: () => this.#render(),
      onkeydown: (event) => this.#press(event),
      onpointerleave: () => pointAt(this.#items[this.#active]),
    };
    this.element = h("div.list", attributes, this.#track);
    new ResizeObserver(() => this.element.isConnected && this.#render()).observe(this.element);
  }

  /** Show these items, from the top. */
  show(items) {
    this.#items = items;
    this.#active = -1;
    this.#rows.clear();
    this.#track.replaceChildren();
    this.#track.style.height = `${items.length * ROW_HEIGHT}px`;
    this.element.scrollTop = 0;
    this.#render();
  }

  /** Go back to the last position, which an element forgets out of the document, and to any row. */
  resume(index) {
    this.element.scrollTop = this.#scrolled;
    if (index >= 0) this.#activate(index);
    else this.#render();
  }

  /** Act on a key that moves through the list or opens a row. */
  #press(event) {
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT));
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (!this.#items.length || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step && this.#active < 0) return;
    this.#activate(this.#active + (step ?? 0));
    if (!step) this.#rows.get(this.#active).click();
  }

  #activate(index) {
    this.#active = Math.min(Math.max(index, 0), this.#items.length - 1);
    const [top, { scrollTop, clientHeight }] = [this.#active * ROW_HEIGHT, this.element];
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.#render();
    this.#rows.get(this.#active)?.scrollIntoView({ block: "nearest" });
    this.pointAt(this.#items[this.#active]);
  }

  #render() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#items.length, (scrollTop + clientHeight) / ROW_HEIGHT + SPARE_ROWS);
    this.#scrolled = scrollTop;
    for (const [index, row] of this.#rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (!this.#rows.has(index)) this.#rows.set(index, this.#track.appendChild(this.#row(index)));
      this.#rows.get(index).ariaSelected = index === this.#active;
    }
    this.element.setAttribute("aria-activedescendant", this.#rows.get(this.#active)?.id ?? "");
  }

  #row(index) {
    const row = this.rowOf(this.#items[index]);
    const position = { ariaPosInSet: index + 1, ariaSetSize: this.#items.length };
    Object.assign(row, { id: `row-${index}`, role: "option", tabIndex: -1, ...position });
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.addEventListener("pointerenter", () => this.pointAt(this.#items[index]));
    return row;
  }
}
