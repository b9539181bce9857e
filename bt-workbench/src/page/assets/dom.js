// Small parts that every view uses. Text only ever enters the page as text nodes.

import { game } from "./data.js";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} attributes A string is the class.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    made.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/** @param {string} label @param {string} title @param {() => void} press */
export function button(label, title, press) {
  const made = element("button", { type: "button", title, "aria-label": title }, label);
  made.addEventListener("click", ({ detail }) => {
    // After a click of the mouse, the space bar should play the fight and not press this again.
    if (detail > 0) made.blur();
    press();
  });
  return made;
}

/** A cell's address, without its sheet if that is the sheet of `near`. @param {string} at @param {string} near */
export function shortened(at, near) {
  const sheet = at.slice(0, at.lastIndexOf("!") + 1);
  return sheet === near.slice(0, near.lastIndexOf("!") + 1) ? at.slice(sheet.length) : at;
}

/** A cell's address, which a click copies. @param {string} at @param {string} near */
export function address(at, near = "") {
  const made = element("button", { type: "button", class: "address", title: `Copy ${at}` }, shortened(at, near));
  made.addEventListener("click", () => {
    getSelection()?.selectAllChildren(made);
    navigator.clipboard?.writeText(at).then(() => made.classList.add("copied"), () => {});
  });
  made.addEventListener("blur", () => made.classList.remove("copied"));
  return made;
}

/** @param {string} title @param {Child | Child[]} aside @param {...(Child | Child[])} content */
export function card(title, aside, ...content) {
  const header = element("header", {}, element("h2", {}, title), element("div", "aside", aside));
  return element("section", "card", header, ...content);
}

/** @param {string[]} headings @param {(Child | Child[])[][]} rows @param {string} kind */
export function table(headings, rows, kind) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))));
  return element("table", kind, element("thead", {}, head), element("tbody", {}, body));
}

/** @param {[kind: string, label: string][]} entries */
export function legend(entries) {
  return entries.map(([kind, label]) => element("span", "key", element("i", kind), label));
}

/** A bar whose length is a share of its track. @param {number} share @param {string} kind @param {string} label */
export function meter(share, kind, label) {
  const bar = element("i", { class: kind, style: `width: ${Math.min(share, 1) * 100}%` });
  return element("div", "meter", element("span", "track", bar), element("span", "figure", label));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} value */
export function amount(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** @param {number} ticks */
export function seconds(ticks) {
  return `${(ticks / game.tick_rate).toFixed(2)} s`;
}

/** Whether a key press belongs to a text field or to the browser. @param {KeyboardEvent} event */
export function isTaken(event) {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=range])");
  return typing || event.defaultPrevented || event.ctrlKey || event.metaKey;
}
