// Draws a tree or a pattern table, and lights it with the verdicts of one tick.

/** @import { Replay, TreeNode } from "./data.js" */
import { element, shortened } from "./dom.js";
import { verdictAt } from "./replay.js";

/** Columns whose text speaks for itself. */
const BARE = ["arg", "when", "interrupt"];

/** The pixels that all levels of the deepest row share, so that its name has room. */
const INDENTS = 200;

/** With more rows, only those in sight are laid out. */
const MANY_ROWS = 400;

export class TreeView {
  selected = 0;
  /** The deepest row that runs. @type {HTMLElement | null} */
  active = null;

  /** @param {TreeNode[]} nodes @param {(node: number) => void} chosen */
  constructor(nodes, chosen) {
    this.nodes = nodes;
    this.chosen = chosen;
    this.element = element("div", { class: "tree", role: "tree", "aria-label": "Nodes", tabindex: 0 });
    /** For each node, the lines that pass its descendants on their left. @type {boolean[][]} */
    const rails = [];
    this.rows = nodes.map((node, index) => {
      const parent = node.parent === null ? null : nodes[node.parent];
      rails.push(parent ? [...rails[node.parent ?? 0], node.end < parent.end] : []);
      // A pattern's actions stand in its own row, unless a tree is among its steps.
      const inline = parent?.kind === "pattern" && this.steps(node.parent ?? 0) !== null;
      return inline ? null : this.draw(index, rails[index]);
    });
    for (const row of this.rows) if (row) this.element.append(row.element);
    const depth = rails.reduce((most, { length }) => Math.max(most, length), 1);
    this.element.style.setProperty("--indent", `${Math.min(18, Math.max(4, Math.floor(INDENTS / depth)))}px`);
    this.element.classList.toggle("long", nodes.length > MANY_ROWS);
    this.element.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      let next = this.selected + step;
      while (this.rows[next] === null) next += step;
      if (this.rows[next]) this.select(next);
      this.rows[this.selected]?.element.scrollIntoView({ block: "nearest" });
    };
  }

  /** The indices of a pattern's steps, if all are actions. @param {number} index */
  steps(index) {
    const { kind, end } = this.nodes[index];
    const below = Array.from({ length: kind === "pattern" ? end - index - 1 : 0 }, (_, step) => index + 1 + step);
    return below.length > 0 && below.every((step) => this.nodes[step].kind === "action") ? below : null;
  }

  /** @param {number} index @param {boolean[]} rails */
  draw(index, rails) {
    const { kind, name, at, parent, tree, fields } = this.nodes[index];
    const lines = rails.map((goesOn, depth) =>
      element("i", depth < rails.length - 1 ? (goesOn ? "rail" : "gap") : goesOn ? "rail fork" : "fork"));
    const steps = (this.steps(index) ?? []).map((node) => ({ node, pill: stepPill(this.nodes[node]) }));
    const details = fields.filter(([column]) => (kind === "action" ? column === "if" : column !== "priority" && column !== "steps"));
    const summary = details.map(([column, text]) => (BARE.includes(column) ? text : `${column} ${text}`)).join(" · ");
    const priority = fields.find(([column]) => column === "priority");
    const why = element("span", "why");
    const row = element("div", { class: "row", role: "treeitem", "aria-level": rails.length + 1, id: `node-${index}` },
      element("span", "node", lines,
        priority ? element("span", { class: "priority", title: "priority" }, priority[1]) : null,
        element("span", "words",
          element("span", `pill ${kind}`, name),
          tree !== name && tree !== null && element("span", "muted", tree),
          steps.map(({ pill }) => pill),
          element("span", { class: "summary", title: summary }, summary))),
      why, element("span", { class: "cell", title: at }, element("bdi", {}, shortened(at, this.nodes[parent ?? index].at))));
    row.onclick = () => this.select(index);
    return { element: row, why, steps, shown: "" };
  }

  /** @param {number} index */
  select(index) {
    this.rows[this.selected]?.element.removeAttribute("aria-selected");
    this.selected = index;
    this.rows[index]?.element.setAttribute("aria-selected", "true");
    this.element.setAttribute("aria-activedescendant", `node-${index}`);
    this.chosen(index);
  }

  /** @param {Replay} replay @param {number} tick */
  show(replay, tick) {
    const before = this.active;
    this.active = null;
    this.rows.forEach((row, index) => {
      if (!row) return;
      const { state, text } = verdictAt(replay, index, tick) ?? { state: "unreached", text: "" };
      if (state === "running") this.active = row.element;
      for (const { node, pill } of row.steps) {
        const lit = verdictAt(replay, node, tick)?.state ?? "unreached";
        if (pill.dataset.state !== lit) pill.dataset.state = lit;
      }
      if (row.shown === state + text) return;
      row.shown = state + text;
      row.element.dataset.state = state;
      row.why.textContent = text;
    });
    if (this.active !== before) this.revealActive();
  }

  /** Scrolls the tree, and nothing around it, to the running row. */
  revealActive() {
    if (!this.active?.isConnected) return;
    const [row, frame] = [this.active.getBoundingClientRect(), this.element.getBoundingClientRect()];
    if (row.top < frame.top || row.bottom > frame.bottom) this.element.scrollTop += (row.top + row.bottom - frame.top - frame.bottom) / 2;
  }
}

/** @param {TreeNode} step */
function stepPill({ name, fields }) {
  const condition = fields.find(([column]) => column === "if");
  return element("span", "pill action", name, condition ? element("small", {}, ` if (${condition[1]})`) : null);
}
