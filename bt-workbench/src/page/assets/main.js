// Puts the page together: the roster, a monster's heading, and its tabs.

/** @import { Monster } from "./data.js" */
import { balanceTab } from "./balance.js";
import { behaviorTab } from "./behavior.js";
import { game } from "./data.js";
import { address, button, element, isTaken, keepPlace, place } from "./dom.js";
import { framesTab } from "./frames.js";
import { roster } from "./roster.js";

/** @type {[name: string, draw: (monster: Monster, closed: AbortSignal) => HTMLElement][]} */
const TABS = [["Behavior", behaviorTab], ["Frames", framesTab], ["Balance", balanceTab]];

function start() {
  const [heading, panel] = [element("div", "heading"), element("div", { class: "panel", tabindex: -1 })];
  const tabs = TABS.map(([name], index) => button(name, `${name} (${index + 1})`, () => showTab(index)));
  let monster = game.monsters[0];
  let tab = Math.max(0, TABS.findIndex(([name]) => name === place.get("tab")));
  let shown = new AbortController();

  /** @param {number} index */
  function showTab(index) {
    shown.abort();
    [tab, shown] = [index, new AbortController()];
    tabs.forEach((it, other) => it.setAttribute("aria-pressed", String(other === index)));
    panel.replaceChildren(TABS[index][1](monster, shown.signal));
    keepPlace("tab", TABS[index][0]);
  }

  /** @param {number} index */
  function showMonster(index) {
    monster = game.monsters[index];
    const hasMoved = place.has("monster") && place.get("monster") !== monster.key;
    if (hasMoved) for (const name of ["tick", "node", "scenario"]) place.delete(name);
    keepPlace("monster", monster.key);
    document.title = `${monster.key} · Workbench`;
    const stats = monster.stats.map(([name, value]) => element("span", "chip", name, element("b", {}, value)));
    heading.replaceChildren(element("h1", {}, monster.key), address(monster.at), element("div", "stats", stats));
    showTab(tab);
  }

  addEventListener("keydown", (event) => {
    if (tabs[Number(event.key) - 1] && !isTaken(event) && !event.altKey) showTab(Number(event.key) - 1);
  });
  const kept = game.monsters.findIndex(({ key }) => key === place.get("monster"));
  const main = element("main", {}, element("header", {}, heading, element("div", "tabs", tabs)), panel);
  document.body.append(roster(kept < 0 ? game.chosen : kept, showMonster), main);
}

if (game.monsters.length > 0) start();
else document.body.append(element("p", "empty", "These sheets have no monsters."));
