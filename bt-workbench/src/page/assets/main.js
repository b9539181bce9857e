// Puts the page together, and draws it again when the reader moves or the sheets are saved.

/** @import { Monster, Problem, Status } from "./data.js" */
import { balanceTab } from "./balance.js";
import { behaviorTab } from "./behavior.js";
import { changesTab } from "./changes.js";
import { game, setGame, written } from "./data.js";
import { address, button, element, isTaken } from "./dom.js";
import { framesTab } from "./frames.js";
import { Notices } from "./notices.js";
import { keepPlace, noteView, onAddress, place } from "./place.js";
import { Roster } from "./roster.js";
import { follow, loadGame } from "./source.js";

/** @type {Record<string, (monster: Monster, closed: AbortSignal) => HTMLElement | Promise<HTMLElement>>} */
const TABS = { Behavior: behaviorTab, Frames: framesTab, Balance: balanceTab, Changes: changesTab };

class Page {
  heading = element("div", "heading");
  tabs = Object.keys(TABS).map((name, index) => button(name, `${name} (${index + 1})`, () => this.openTab(name)));
  panel = element("div", { class: "panel", tabindex: -1 });
  notices = new Notices();
  roster = new Roster((key, toNews) => this.openMonster(key, toNews));
  /** @type {Status | null} */
  status = null;
  /** @type {Monster | null} */
  monster = null;
  /** Those of the monster's scenarios, which are newer than `monster` if they broke its fight. @type {Problem[]} */
  problems = [];
  saves = Promise.resolve();
  loading = new AbortController();
  drawing = new AbortController();

  constructor() {
    const header = element("header", {}, this.heading, element("div", "tabs", this.tabs));
    document.body.append(this.roster.element, element("main", {}, this.notices.element, header, this.panel));
    addEventListener("keydown", (event) => {
      const tab = this.tabs[Number(event.key) - 1];
      if (tab && !tab.hidden && !isTaken(event) && !event.altKey) tab.click();
    });
    onAddress(() => this.load());
    follow((status) => this.report(status));
  }

  /** @param {Status | null} status */
  report(status) {
    this.roster.report(status);
    if (!status) return;
    const wasSaved = status.save !== this.status?.save;
    this.status = status;
    this.showNotices();
    // Saves take turns, or a recording that grows faster than it loads would never be shown.
    if (wasSaved) this.saves = this.saves.then(() => (status.save === this.status?.save ? this.load({ wasSaved }) : undefined));
  }

  showNotices() {
    const isKept = this.monster !== null && this.monster.problems !== this.problems;
    this.notices.show([...(this.status?.problems ?? []), ...this.problems], isKept || (this.status?.stale ?? false));
  }

  /** @param {string} key @param {boolean} toNews Whether to go to its first failed expectation or difference. */
  openMonster(key, toNews) {
    if (key !== place.get("monster")) keepPlace({ monster: key, tick: null, node: null, scenario: null, zoom: null });
    this.load({ toNews });
  }

  /** @param {string} tab */
  openTab(tab) {
    keepPlace({ tab });
    this.drawTab(false);
  }

  async load({ wasSaved = false, toNews = false } = {}) {
    this.loading.abort();
    const [{ signal }, save] = [(this.loading = new AbortController()), this.status?.save];
    // The status tells of a server that has gone.
    const loaded = await loadGame(place.get("monster"), signal).catch(() => null);
    if (!loaded || signal.aborted) return;
    const named = (/** @type {string | null | undefined} */ key) => loaded.monsters.find((it) => it.key === key);
    const monster = named(place.get("monster")) ?? named(loaded.roster[loaded.chosen]?.key) ?? null;
    const isSame = wasSaved && monster?.key === this.monster?.key;
    this.problems = monster?.problems ?? [];
    if (!(isSame && monster && this.losesFight(monster))) {
      setGame(loaded);
      this.monster = monster;
      if (toNews && monster) keepPlace(news(monster));
      this.drawMonster(isSame);
    }
    this.showNotices();
    document.body.dataset.save = String(save);
  }

  /** Whether an error has taken away the scenario on screen. @param {Monster} next */
  losesFight(next) {
    const plays = (/** @type {Monster | null} */ monster) => monster?.replays.some(({ name }) => name === place.get("scenario"));
    return next.problems.length > 0 && plays(this.monster) && !plays(next);
  }

  /** @param {boolean} keepsView */
  drawMonster(keepsView) {
    const { monster } = this;
    this.roster.show(monster?.key);
    this.tabs[3].hidden = !game.against;
    if (!monster) {
      this.heading.replaceChildren();
      return this.panel.replaceChildren(element("p", "empty", "These sheets have no monsters."));
    }
    keepPlace({ monster: monster.key });
    document.title = `${monster.key} · Workbench`;
    const name = game.roster.find(({ key }) => key === monster.key)?.name;
    const stats = monster.stats.map(([name, value]) => element("span", "chip", name, element("b", {}, value)));
    this.heading.replaceChildren(element("h1", {}, monster.key), name ?? "", address(monster.at), element("div", "stats", stats));
    this.drawTab(keepsView);
  }

  /** @param {boolean} keepsView */
  async drawTab(keepsView) {
    const { monster, panel } = this;
    if (!monster) return;
    this.drawing.abort();
    const { signal } = (this.drawing = new AbortController());
    const chosen = this.tabs.find((it) => !it.hidden && it.textContent === place.get("tab")) ?? this.tabs[0];
    for (const tab of this.tabs) tab.setAttribute("aria-pressed", String(tab === chosen));
    let content = TABS[chosen.textContent ?? ""](monster, signal);
    if (content instanceof Promise) {
      if (!keepsView && !written) panel.replaceChildren(element("p", "empty", "Playing the fights…"));
      panel.setAttribute("aria-busy", "true");
      content = await content.catch((error) => element("p", "empty", `The fights could not be played: ${error.message}`));
      if (signal.aborted) return;
    }
    const restore = keepsView ? noteView(panel) : () => panel.scrollTo({ top: 0 });
    panel.removeAttribute("aria-busy");
    panel.replaceChildren(content);
    content.dispatchEvent(new CustomEvent("shown", { detail: { keepsView } }));
    restore();
  }
}

/** The place of a monster's first failed expectation, or else of its first difference. @param {Monster} monster @returns {Record<string, string | number>} */
function news({ replays }) {
  const replay = replays.find(({ misses }) => misses.length > 0) ?? replays.find(({ difference }) => difference);
  if (!replay) return {};
  return { tab: "Behavior", scenario: replay.name, tick: replay.misses[0]?.[0] ?? replay.difference?.tick };
}

new Page();
