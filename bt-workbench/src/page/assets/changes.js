// The "Changes" tab of `--against`: the cells that changed, and what that did to this monster.

/** @import { Changes, Monster } from "./data.js" */
import { game } from "./data.js";
import { address, amount, card, counted, element, table } from "./dom.js";
import { loadFigures } from "./source.js";

/** @param {Monster} monster @param {AbortSignal} closed */
export async function changesTab(monster, closed) {
  const figures = await loadFigures(monster, closed);
  const { name, cells } = game.against ?? { name: "", cells: [] };
  const text = (/** @type {string | null} */ cell) => (cell ? element("code", {}, cell) : element("em", "muted", cell === null ? "no such row" : "empty"));
  const rows = cells.map(({ at, table, row, column, was, now }) =>
    [[element("b", {}, `${table} ${row}`), address(at)], column ?? "", text(was), text(now)]);
  const absent = `This monster can't be compared: ${figures?.incomparable ?? "it has no scenario"}.`;
  return element("div", "stack",
    card("Fights", element("span", "muted", figures && `${counted(figures.balance.fights, "fight")} each, with the same seeds`),
      figures?.changes ? outcome(figures.changes, name) : element("p", "empty", absent)),
    card("Cells", element("span", "muted", "of all sheets"),
      rows.length > 0 ? table(["Row", "Column", name, "Now"], rows, "changed-cells") : element("p", "empty", "No cell has changed.")));
}

/** @param {Changes} changes @param {string} old */
function outcome({ moved, first, differing }, old) {
  if (!first) return [element("p", "empty", "Every fight is the same.")];
  const rows = moved.map(({ figure, was, now }) => [element("b", {}, figure), amount(was), amount(now)]);
  return [
    element("p", "differs", element("span", {},
      `${counted(differing, "fight")} changed. The first does on tick ${first.tick} of ${first.scenario}, seed ${first.seed}. Was: `,
      element("b", {}, first.was), ". Now: ", element("b", {}, first.now), ".")),
    rows.length > 0 ? table(["Moved by more than chance; the mean of a fight", old, "Now"], rows, "moved") : element("p", "empty", "No figure moved by more than chance would."),
  ];
}
