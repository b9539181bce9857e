// The list of monsters, with its search field and the state of `bt watch`.

/** @import { Badge, Status } from "./data.js" */
import { game, written } from "./data.js";
import { button, counted, element, isTaken } from "./dom.js";

const SHORTCUTS = [["← →", "tick"], ["[ ]", "event"], ["space", "play"], ["+ −", "zoom"], ["1 2 3", "tab"], ["/", "find"]];

/** @type {Record<Badge, string>} */
const BADGES = {
  error: "A scenario has errors",
  fails: "Go to the first failed expectation",
  changed: "Go to the first tick that differs",
};

export class Roster {
  count = element("span", "muted");
  search = element("input", { type: "search", placeholder: "Find a monster", "aria-label": "Find a monster" });
  list = element("ul", { role: "listbox", "aria-label": "Monsters", tabindex: 0 });
  state = element("p", { class: "state", role: "status" });
  element = element("nav", {},
    element("header", {}, element("b", {}, "Workbench"), this.count), this.search, this.list, !written && this.state,
    element("footer", {}, SHORTCUTS.map(([key, what]) => element("span", {}, element("kbd", {}, key), what))));
  /** @type {{ key: string, words: string, item: HTMLElement }[]} */
  entries = [];
  listed = "";
  current = -1;
  /** @type {Map<string, Badge>} */
  badges = new Map();

  /** @param {(key: string, toNews: boolean) => void} open */
  constructor(open) {
    this.open = open;
    this.search.oninput = () => this.filter();
    this.search.onkeydown = this.list.onkeydown = (event) => this.press(event);
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isTaken(event)) return;
      event.preventDefault();
      this.search.focus();
      this.search.select();
    });
  }

  /** @param {string | undefined} key The monster on screen. */
  show(key) {
    const listed = JSON.stringify(game.roster);
    if (listed !== this.listed) {
      this.listed = listed;
      this.draw();
    }
    this.mark(this.entries.findIndex((it) => it.key === key));
  }

  draw() {
    this.entries = game.roster.map(({ key, name, tree }, index) => {
      const item = element("li", { role: "option", id: `monster-${index}` }, element("b", {}, key), element("span", "muted", name ?? tree));
      item.onclick = ({ target }) => this.choose(index, target instanceof HTMLButtonElement);
      return { key, words: searchable(`${key}\n${name ?? ""}\n${tree}`), item };
    });
    this.list.replaceChildren(...this.entries.map(({ item }) => item));
    this.count.textContent = counted(this.entries.length, "monster");
    this.current = -1;
    this.filter();
    this.drawBadges();
  }

  /** @param {Status | null} status */
  report(status) {
    this.state.classList.toggle("stopped", !status);
    this.state.textContent = status ? `Following your saves. ${status.build}` : "bt watch has stopped. This page no longer follows your saves.";
    if (!status) return;
    this.badges = new Map(status.badges);
    this.drawBadges();
  }

  drawBadges() {
    for (const { key, item } of this.entries) {
      const [badge, drawn] = [this.badges.get(key), item.querySelector("button")];
      if (badge === drawn?.textContent) continue;
      drawn?.remove();
      // The click goes on to the item.
      if (badge) item.append(Object.assign(button(badge, BADGES[badge], () => this.list.focus()), { className: `badge ${badge}` }));
    }
  }

  filter() {
    const wanted = searchable(this.search.value.trim());
    for (const { words, item } of this.entries) item.hidden = !words.includes(wanted);
  }

  /** @param {number} index */
  mark(index) {
    if (index === this.current || index < 0) return;
    this.entries[this.current]?.item.removeAttribute("aria-selected");
    const { item } = this.entries[(this.current = index)];
    item.setAttribute("aria-selected", "true");
    this.list.setAttribute("aria-activedescendant", item.id);
    item.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index @param {boolean} toNews */
  choose(index, toNews) {
    this.mark(index);
    this.open(this.entries[index].key, toNews);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    const found = [...this.entries.keys()].filter((index) => !this.entries[index].item.hidden);
    const next = found.includes(this.current) ? found[found.indexOf(this.current) + step] : found[0];
    if (next !== undefined && next !== this.current) this.choose(next, false);
    if (step === 0) this.list.focus();
  }
}

/** Decomposed, so that a Korean syllable matches while it is still being typed. @param {string} text */
function searchable(text) {
  return text.normalize("NFKD").toLowerCase();
}
