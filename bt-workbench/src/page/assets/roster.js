// The list of monsters, with its search field.

import { game } from "./data.js";
import { counted, element, isTaken } from "./dom.js";

const SHORTCUTS = [["← →", "tick"], ["[ ]", "event"], ["space", "play"], ["+ −", "zoom"], ["1 2 3", "tab"], ["/", "find"]];

/** @param {number} first @param {(monster: number) => void} open */
export function roster(first, open) {
  const search = element("input", { type: "search", placeholder: "Find a monster", "aria-label": "Find a monster" });
  const items = game.monsters.map(({ key, tree, replays }, index) => {
    const fails = replays.some(({ misses }) => misses.length > 0);
    const item = element("li", { role: "option", id: `monster-${index}` },
      element("b", {}, key), element("span", fails ? "never" : "muted", fails ? "fails" : game.trees[tree][0].tree));
    item.onclick = () => choose(index);
    return item;
  });
  const list = element("ul", { role: "listbox", "aria-label": "Monsters", tabindex: 0 }, items);
  let current = first;

  /** @param {number} index */
  function choose(index) {
    items[current].removeAttribute("aria-selected");
    current = index;
    items[index].setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", items[index].id);
    requestAnimationFrame(() => items[current].scrollIntoView({ block: "nearest" }));
    open(index);
  }

  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    for (const item of items) item.hidden = !item.textContent?.toLowerCase().includes(wanted);
  };
  search.onkeydown = list.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    const found = [...items.keys()].filter((index) => !items[index].hidden);
    const next = found.includes(current) ? found[found.indexOf(current) + step] : found[0];
    if (next !== undefined && next !== current) choose(next);
    if (step === 0) list.focus();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTaken(event)) return;
    event.preventDefault();
    search.focus();
    search.select();
  });

  choose(first);
  const brand = element("header", {}, element("b", {}, "Workbench"), element("span", "muted", counted(items.length, "monster")));
  const help = element("footer", {}, SHORTCUTS.map(([key, what]) => element("span", {}, element("kbd", {}, key), what)));
  return element("nav", {}, brand, search, list, help);
}
