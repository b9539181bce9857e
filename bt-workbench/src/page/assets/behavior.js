// The "Behavior" tab: the replay, the tree that it lights, and the cells of the chosen node.

/** @import { Monster, Replay, TreeNode } from "./data.js" */
import { game } from "./data.js";
import { address, card, element, keepPlace, legend, place } from "./dom.js";
import { Player } from "./player.js";
import { verdictAt } from "./recording.js";
import { TreeView } from "./tree.js";

/** @param {Monster} monster @param {AbortSignal} closed */
export function behaviorTab(monster, closed) {
  const nodes = game.trees[monster.tree];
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
    const distinct = new Map(shown.map((node) => [node.kind + node.name, node]));
    cells.replaceChildren(...[...distinct.values()].map(cellList));
    keepPlace("node", index);
    explain();
  });

  const chooser = element("select", { "aria-label": "Scenario" }, monster.replays.map(({ name }) => element("option", {}, name)));
  const open = (/** @type {number} */ tick) => {
    const replay = monster.replays[chooser.selectedIndex];
    player = new Player(monster, replay, chooser, (now) => {
      tree.show(replay, now);
      explain();
    });
    top.replaceChildren(player.element);
    player.seek(tick);
    keepPlace("scenario", replay.name);
  };
  if (monster.replays.length > 0) {
    chooser.selectedIndex = Math.max(0, monster.replays.findIndex(({ name }) => name === place.get("scenario")));
    chooser.onchange = () => {
      open(0);
      chooser.focus();
    };
    open(Number(place.get("tick")));
    addEventListener("keydown", (event) => player?.press(event), { signal: closed });
  } else {
    top.append(element("p", "empty", `Save a scenario as scenarios/${monster.key}.csv to replay a fight here.`));
  }
  const kept = Number(place.get("node"));
  tree.select(tree.rows[kept] ? kept : 0);

  const keys = player ? legend([["running", "running"], ["waiting", "held by a lock"], ["cut", "cancelled"]]) : [];
  const aside = [address(nodes[0].at), element("span", "grow"), ...keys];
  const drawing = card(nodes[0].kind === "table" ? "Patterns" : "Tree", aside, tree.element);
  const inspector = card("In the sheets", null, element("div", { class: "cells", tabindex: 0 }, reason, cells));
  return element("div", player ? "behavior replayed" : "behavior", top, drawing, inspector);
}

/** @param {TreeNode} node */
function cellList({ kind, name, at, fields }) {
  const home = fields.find(([column]) => column === "id")?.[2] ?? at;
  const rows = fields.filter(([column]) => column !== "id").flatMap(([column, text, cell]) =>
    [element("dt", {}, column), element("dd", {}, element("code", {}, text), cell !== null && address(cell, home))]);
  return element("section", {}, element("h3", {}, element("span", `pill ${kind}`, name), address(home)), element("dl", {}, rows));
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
