// The "Frames" tab: a frame chart of each action, and how long locks can delay each interrupt.

/** @import { Chart, Delay, Monster, TreeNode } from "./data.js" */
import { game } from "./data.js";
import { address, card, counted, element, legend, meter, seconds, table } from "./dom.js";

/** Past this, frames are too narrow to tell apart. */
const COUNTABLE_FRAMES = 150;

/** @type {Record<string, string>} */
const RULES = {
  interrupt: "interrupts",
  buffered: "interrupts, buffered",
  forced: "is forced",
  cancel_when: "gives up by cancel_when",
  reactive: "is tested again every tick",
  switch: "switches its branch",
  timeout: "times out",
};

/** @param {Monster} monster */
export function framesTab({ charts, delays, tree }) {
  const scale = charts.reduce((most, chart) => Math.max(most, drawnLength(chart)), 30);
  const rows = charts.map((chart) => [
    [element("b", {}, chart.name), address(chart.at)],
    chart.frames === null ? "endless" : String(chart.frames),
    chart.locks.map(([from, until]) => (until - from > 1 ? `${from}–${until - 1}` : from)).join(", ") || "never",
    frameBar(chart, scale),
  ]);
  const keys = legend([["lock", "locked"], ["open", "can be cancelled"], ["mark", "mark"]]);
  const longest = delays.reduce((most, { ticks }) => Math.max(most, ticks), 1);
  const waits = delays.map((delay) => delayRow(delay, game.trees[tree], longest));
  return element("div", "stack",
    card("Frame data", [element("span", "muted grow", `${game.tick_rate} frames a second`), ...keys],
      table(["Action", "Frames", "Locked", ""], rows, "frames")),
    card("Interrupts", element("span", "muted", "the longest that a lock can delay each"),
      waits.length > 0
        ? table(["Interrupt", "How", "Longest delay", "Lock of"], waits, "delays")
        : element("p", "empty", "Nothing in this tree interrupts.")));
}

/** An endless action is drawn a little past its last feature. @param {Chart} chart */
function drawnLength({ frames, locks, marks }) {
  return frames ?? Math.max(locks.at(-1)?.[1] ?? 0, marks.at(-1)?.[0] ?? 0) + 10;
}

/** @param {Chart} chart @param {number} scale */
function frameBar({ frames, locks, marks }, scale) {
  const share = (/** @type {number} */ count) => `${(count / scale) * 100}%`;
  const part = (/** @type {string} */ kind, /** @type {number} */ from, /** @type {number} */ until) =>
    element("i", { class: kind, style: `left: ${share(from)}; width: ${share(until - from)}` });
  const labels = marks.map(([frame, name], index) => {
    const room = share((marks[index + 1]?.[0] ?? scale * 1.1) - frame);
    return element("span", { title: `${name} at frame ${frame}`, style: `left: ${share(frame)}; max-width: ${room}` }, `${name} ${frame}`);
  });
  return element("div", { class: "bar", style: `--frame: ${share(1)}` },
    part(frames === null ? "open endless" : "open", 0, frames ?? scale),
    locks.map(([from, until]) => part("lock", from, until)),
    scale <= COUNTABLE_FRAMES && part("grid", 0, scale),
    marks.map(([frame]) => part("mark", frame, frame + 1)), labels,
    frames === 0 && element("em", "muted", "instant"));
}

/** @param {Delay} delay @param {TreeNode[]} nodes @param {number} longest */
function delayRow({ node, rule, ticks, holder, chains }, nodes, longest) {
  const { name, at, end } = nodes[node];
  // A branch is known by what it tests.
  const test = nodes[node].kind === "pattern" ? null : nodes.slice(node, end).flatMap((it) => it.fields).find(([column]) => column === "arg");
  const wait = ticks > 0 ? `${counted(ticks, "tick")} · ${seconds(ticks)}` : "none";
  const lock = holder === null ? "" : nodes[holder].name;
  return [
    [element("b", {}, test ? `${name} (${test[1]})` : name), address(at)],
    RULES[rule],
    meter(ticks / longest, "lock", chains ? (ticks > 0 ? `${wait}, or more` : "unknown") : wait),
    chains ? `${lock}; locks here may overlap or be written in Rust` : lock,
  ];
}
