// The "Frames" tab: a frame chart of each action, and how long locks can delay each interrupt.

/** @import { Chart, Delay, Monster, TreeNode } from "./data.js" */
import { game, isAnimated } from "./data.js";
import { address, card, counted, element, legend, meter, seconds, table } from "./dom.js";

/** Past this, frames are too narrow to tell apart. */
const COUNTABLE_FRAMES = 150;

/** The end of a range that has none. */
const NO_END = 2 ** 32 - 1;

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
    [element("b", {}, chart.name), element("span", "muted", chart.pattern && " pattern", chart.speed !== 100 && ` at ${chart.speed}%`), address(chart.at)],
    chart.frames?.toString() ?? (chart.pattern ? "varies" : "endless"),
    chart.locks.map(([from, until]) => frameRange(from, until)).join(", ") || "never",
    [frameBar(chart, scale), element("p", "typed", chart.cells.map(([column, text, at]) =>
      element("span", {}, `${column} `, element("code", {}, text), at !== null && address(at, chart.at))),
    isAnimated(chart.cells) && element("em", {}, "typed in animation frames"))],
  ]);
  const keys = legend([["lock", "locked"], ["open", "can be cancelled"], ["mark", "mark"], ["flag", "flag"]]);
  const longest = delays.reduce((most, { ticks }) => Math.max(most, ticks), 1);
  const waits = delays.map((delay) => delayRow(delay, game.trees[tree], longest));
  return element("div", "stack",
    card("Frame data", [element("span", "muted grow", `in ticks, ${game.tick_rate} a second, above the cells as typed`), ...keys],
      table(["Action", "Ticks", "Locked", ""], rows, "frames")),
    card("Interrupts", element("span", "muted", "the longest that locks can delay each, unless one of its rank or above goes first"),
      waits.length > 0
        ? table(["Interrupt", "How", "Longest delay", "Lock of"], waits, "delays")
        : element("p", "empty", "Nothing in this tree interrupts.")));
}

/** @param {number} from @param {number} until */
function frameRange(from, until) {
  if (until === NO_END) return `${from}–`;
  return until - from > 1 ? `${from}–${until - 1}` : String(from);
}

/** An endless action is drawn a little past its last feature. @param {Chart} chart */
function drawnLength({ frames, locks, marks, flags }) {
  const features = [...locks.flat(), ...marks.map(([frame]) => frame), ...flags.flatMap(([, from, until]) => [from, until])];
  return frames ?? Math.max(0, ...features.filter((frame) => frame !== NO_END)) + 10;
}

/** @param {Chart} chart @param {number} scale */
function frameBar({ frames, locks, marks, flags }, scale) {
  const share = (/** @type {number} */ count) => `${(count / scale) * 100}%`;
  const part = (/** @type {string} */ kind, /** @type {number} */ from, /** @type {number} */ until) =>
    element("i", { class: kind, style: `left: ${share(from)}; width: ${share(Math.min(until, scale) - from)}` });
  // Each label starts at its frame, or as soon after it as the one before allows.
  const moments = [...new Set(marks.map(([frame]) => frame))];
  const labels = moments.map((frame, index) => {
    const names = marks.filter((mark) => mark[0] === frame).map(([, name]) => name);
    const room = share((moments[index + 1] ?? scale) - frame);
    return element("span", { style: `flex-basis: ${room}` }, `${names.join(", ")} ${frame}`);
  });
  const bar = element("div", { class: "bar", style: `--frame: ${share(1)}` },
    part(frames === null ? "open endless" : "open", 0, frames ?? scale),
    locks.map(([from, until]) => part("lock", from, until)),
    scale <= COUNTABLE_FRAMES && part("grid", 0, scale),
    moments.map((frame) => part("mark", frame, frame + 1)),
    frames === 0 && element("em", "muted", "instant"));
  return element("div", "chart",
    labels.length > 0 && element("div", "marks", element("i", { style: `flex-basis: ${share(moments[0])}` }), labels),
    bar,
    flags.map(([name, from, until]) => element("div", "flags", part("flag", from, until),
      element("span", { style: `margin-left: min(${share(from)}, 80%)` }, `${name} ${frameRange(from, until)}`))));
}

/** @param {Delay} delay @param {TreeNode[]} nodes @param {number} longest */
function delayRow({ node, rule, ticks, holders, or_more }, nodes, longest) {
  const { name, at, end } = nodes[node];
  // A branch is known by what it tests.
  const test = nodes[node].kind === "pattern" ? null : nodes.slice(node, end).flatMap((it) => it.fields).find(([column]) => column === "arg");
  const wait = ticks > 0 ? `${counted(ticks, "tick")} · ${seconds(ticks)}` : "none";
  const locks = holders.map((holder, index) => element("p", {}, index > 0 && "then ", nodes[holder.node].name, address(holder.at)));
  return [
    [element("b", {}, test ? `${name} (${test[1]})` : name), address(at)],
    RULES[rule],
    meter(ticks / longest, "lock", or_more ? (ticks > 0 ? `${wait}, or more` : "unknown") : wait),
    [...locks, or_more && element("p", "muted", or_more)],
  ];
}
