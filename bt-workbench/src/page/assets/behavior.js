// The "Behavior" tab: the replay, the tree that it lights, and the cells of the chosen node.

/** @import { Monster, Replay, TreeNode } from "./data.js" */
import { game, isAnimated } from "./data.js";
import { address, button, card, element, legend } from "./dom.js";
import { keepPlace, nodePaths, place } from "./place.js";
import { Player } from "./player.js";
import { verdictAt } from "./replay.js";
import { TreeView } from "./tree.js";

/** The latest one, whose playback goes on over a save. @type {Player | null} */
let lastPlayer = null;

/** @param {Monster} monster @param {AbortSignal} closed */
export function behaviorTab(monster, closed) {
  const { replays } = monster;
  const nodes = game.trees[monster.tree];
  const paths = nodePaths(nodes);
  const [cells, reason, top] = [element("div"), element("p", "reason"), element("div", "replay")];
  /** @type {Player | null} */
  let player = null;
  const explain = () => {
    if (!player) return;
    const { replay, tick } = player;
    const steps = (tree.steps(tree.selected) ?? []).filter((step) => (verdictAt(replay, step, tick)?.state ?? "unreached") !== "unreached");
    reason.textContent = `Tick ${tick}: ${[tree.selected, ...steps].map((node) => explanation(nodes, node, replay, tick)).join(" ")}`;
  };
  const tree = new TreeView(nodes, (index) => {
    const shown = [index, ...(tree.steps(index) ?? [])].map((node) => nodes[node]);
    const distinct = new Map(shown.map((node) => [JSON.stringify([node.name, node.fields]), node]));
    cells.replaceChildren(...[...distinct.values()].map(cellList));
    keepPlace({ node: paths[index] });
    explain();
  });

  const options = replays.map(({ name, misses }) => element("option", {}, name, misses.length > 0 && " (fails)"));
  const chooser = element("select", { "aria-label": "Scenario" }, options);
  const open = (/** @type {number} */ index, /** @type {number} */ tick) => {
    chooser.selectedIndex = index;
    const replay = replays[index];
    lastPlayer = player = new Player(replay, chooser, newsRows(replays, replay, go), (now) => {
      tree.show(replay, now);
      explain();
    });
    top.replaceChildren(player.element);
    player.show(tick);
  };
  const go = (/** @type {Replay} */ replay, /** @type {number} */ tick) => {
    if (replay !== player?.replay) open(replays.indexOf(replay), tick);
    player?.seek(tick);
  };
  const earlier = lastPlayer;
  if (replays.length > 0) {
    chooser.onchange = () => {
      keepPlace({ zoom: null });
      go(replays[chooser.selectedIndex], 0);
      chooser.focus();
    };
    // A recording is shown at the end of its latest take however it grows, until the reader goes elsewhere.
    const named = replays.find(({ name }) => name === place.get("scenario"));
    const replay = named ?? replays.findLast(({ recorded }) => recorded) ?? replays[0];
    if (!replay.recorded) keepPlace({ scenario: replay.name });
    open(replays.indexOf(replay), Number(place.get("tick") ?? (replay.recorded ? Infinity : 0)));
    addEventListener("keydown", (event) => player?.press(event), { signal: closed });
  } else if (monster.problems.length === 0) {
    top.append(element("p", "empty", `Save a scenario as scenarios/${monster.key}.csv to replay a fight here.`));
  }
  // A node that has gone leaves the nearest one around it.
  const kept = `${place.get("node") ?? ""}/`;
  tree.select(paths.findLastIndex((path, index) => tree.rows[index] && kept.startsWith(`${path}/`)));

  const keys = player ? legend([["running", "running"], ["waiting", "held by a lock"], ["cut", "cancelled"]]) : [];
  const aside = [address(nodes[0].at), element("span", "grow"), ...keys];
  const drawing = card(nodes[0].kind === "table" ? "Patterns" : "Tree", aside, tree.element);
  const inspector = card("In the sheets", null, element("div", { class: "cells", tabindex: 0 }, reason, cells));
  const tab = element("div", player ? "behavior replayed" : "behavior", top, drawing, inspector);
  tab.addEventListener("shown", (event) => {
    if (event instanceof CustomEvent && event.detail.keepsView && earlier) player?.takeOver(earlier);
    player?.timeline.draw();
    tree.revealActive();
  });
  return tab;
}

/**
 * What the reader should look at, each with a button that goes there: where this fight differs, and the failed
 * expectations of all scenarios.
 * @param {Replay[]} replays @param {Replay} shown @param {(replay: Replay, tick: number) => void} go
 */
function newsRows(replays, shown, go) {
  const misses = replays.flatMap((replay) => replay.misses.map(([tick, message, at]) =>
    element("p", "miss", button(`Go to tick ${tick}`, `Go to tick ${tick}`, () => go(replay, tick)), element("span", {}, message), address(at))));
  const { difference, recorded, stand_ins } = shown;
  const other = recorded ? "the recording" : (game.against?.name ?? "the save before");
  return element("div", "news",
    difference && element("p", "differs",
      button(`Go to tick ${difference.tick}`, "Go to the first tick that differs", () => go(shown, difference.tick)),
      element("span", {}, `First difference from ${other}. Was: `, element("b", {}, difference.was), ". Now: ", element("b", {}, difference.now), ".")),
    misses,
    stand_ins && element("p", "muted", stand_ins));
}

/** @param {TreeNode} node */
function cellList({ kind, name, at, fields }) {
  const home = fields.find(([column]) => column === "id")?.[2] ?? at;
  const rows = fields.filter(([column]) => column !== "id").flatMap(([column, text, cell]) =>
    [element("dt", {}, column), element("dd", {}, element("code", {}, text), cell !== null && address(cell, home))]);
  return element("section", {}, element("h3", {}, element("span", `pill ${kind}`, name), address(home)), element("dl", {}, rows),
    isAnimated(fields) && element("p", "muted unit", "These numbers are animation frames, as typed. The replay and the Frames tab count ticks."));
}

/**
 * A node's verdict, or that of the nearest node around it that has one.
 * @param {TreeNode[]} nodes @param {number} index @param {Replay} replay @param {number} tick @returns {string}
 */
function explanation(nodes, index, replay, tick) {
  const [{ name, parent }, verdict] = [nodes[index], verdictAt(replay, index, tick)];
  if (!verdict) return parent === null ? "" : explanation(nodes, parent, replay, tick);
  return `${name}${verdict.state === "blocked" ? ":" : ""} ${verdict.text}.`;
}
