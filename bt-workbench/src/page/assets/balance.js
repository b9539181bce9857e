// The "Balance" tab: what ran in many fights, and where it was cancelled.

/** @import { Monster, Share } from "./data.js" */
import { address, card, counted, element, meter, seconds, table } from "./dom.js";

const HISTOGRAM_BARS = 40;

/** @param {Monster} monster */
export function balanceTab({ key, balance }) {
  if (!balance) return element("p", "empty", `Save a scenario as scenarios/${key}.csv to see how its fights go.`);
  const { fights, ticks, scenarios, patterns, actions } = balance;
  const unused = [...patterns, ...actions].filter(({ starts }) => starts === 0);
  const figure = (/** @type {string} */ value, /** @type {string} */ label) =>
    element("div", "card", element("b", {}, value), element("span", "muted", label));
  return element("div", "stack",
    element("div", "figures",
      figure(counted(fights, "fight"), scenarios.join(", ")),
      figure(seconds(ticks / fights), "the mean length of a fight"),
      figure(`${unused.length} never ran`, [...new Set(unused.map(({ name }) => name))].join(", ") || "everything was used")),
    patterns.length > 0 && shareCard("Pattern", patterns),
    shareCard("Action", actions));
}

/** @param {number} share */
function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}

/** @param {string} kind @param {Share[]} shares */
function shareCard(kind, shares) {
  const rows = shares.map(({ name, at, starts, cancels, of_starts, of_time }) => {
    const title = [element("b", {}, name), address(at)];
    if (starts === 0) return [title, element("span", "never", "never ran"), "", "", ""];
    const cancelled = Object.values(cancels).reduce((a, b) => a + b, 0) / starts;
    return [
      title,
      meter(of_starts, "starts", percent(of_starts)),
      meter(of_time, "time", percent(of_time)),
      meter(cancelled, "cut", percent(cancelled)),
      histogram(cancels),
    ];
  });
  return card(`${kind}s`, null, table([kind, "Share of starts", "Share of time", "Cancelled", "At frame"], rows, "shares"));
}

/** @param {Record<string, number>} cancels */
function histogram(cancels) {
  const frames = Object.keys(cancels).map(Number);
  if (frames.length === 0) return "";
  const [first, last] = [frames[0], frames[frames.length - 1]];
  const width = Math.ceil((last + 1) / HISTOGRAM_BARS);
  const counts = Array.from({ length: HISTOGRAM_BARS }, () => 0);
  for (const frame of frames) counts[Math.floor(frame / width)] += cancels[frame];
  const most = Math.max(...counts);
  const bars = counts.map((count, bar) => {
    const title = `frame ${bar * width}${width > 1 ? `–${(bar + 1) * width - 1}` : ""}: ${counted(count, "cancel")}`;
    return element("i", { title, style: `height: ${count && Math.max(8, (count / most) * 100)}%` });
  });
  const range = frames.length > 3 ? `${first}–${last}` : frames.join(", ");
  return element("div", "meter", element("span", "histogram", bars), element("span", "figure", range));
}
