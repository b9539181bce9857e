// The "Balance" tab: what ran in many fights, and where it was cancelled.

/** @import { Balance, Monster, Share, Spread } from "./data.js" */
import { address, amount, card, counted, element, meter, table } from "./dom.js";
import { loadFigures } from "./source.js";

const HISTOGRAM_BARS = 40;

/** @param {Monster} monster @param {AbortSignal} closed */
export async function balanceTab(monster, closed) {
  const figures = await loadFigures(monster, closed);
  if (!figures) {
    const step = monster.problems.length > 0 ? "Correct the scenario" : `Save a scenario as scenarios/${monster.key}.csv`;
    return element("p", "empty", `${step} to see how its fights go.`);
  }
  const { balance: { fights, scenarios, length, unfinished, sums, patterns, actions }, reduced } = figures;
  const unused = [...patterns, ...actions].filter(({ starts, at_once }) => starts + at_once === 0);
  const absent = reduced ? "not seen" : "never ran";
  const figure = (/** @type {string} */ value, /** @type {string[]} */ ...labels) =>
    element("div", "card", element("b", {}, value), labels.map((label) => element("span", "muted", label)));
  return element("div", "stack",
    element("div", "figures",
      figure(counted(fights, "fight"), scenarios.join(", "), reduced ? "A sample: balance, or view with --monster, plays more." : ""),
      figure(`${spreadText(length)} s`, `the length of a fight, ${rangeText(length)} s`,
        unfinished > 0 ? `${unfinished.toLocaleString("en")} of them stopped with the monster alive` : ""),
      figure(`${unused.length} ${absent}`, [...new Set(unused.map(({ name }) => name))].join(", ") || "everything was used")),
    sums.length > 0 && sumCard(sums),
    patterns.length > 0 && shareCard("Pattern", patterns, absent),
    shareCard("Action", actions, absent));
}

/** @param {Spread} spread */
function spreadText({ mean, deviation }) {
  return amount(deviation) === "0" ? amount(mean) : `${amount(mean)} ± ${amount(deviation)}`;
}

/** @param {Spread} spread */
function rangeText({ min, max }) {
  return amount(min) === amount(max) ? `always ${amount(min)}` : `from ${amount(min)} to ${amount(max)}`;
}

/** @param {Balance["sums"]} sums */
function sumCard(sums) {
  const cell = (/** @type {Spread} */ spread) => [element("b", {}, spreadText(spread)), element("span", "muted", ` ${rangeText(spread)}`)];
  const rows = sums.map(({ mark, column, total, per_second }) => [element("b", {}, mark), column ?? "count", cell(total), cell(per_second)]);
  return card("Marks", element("span", "muted", "the mean ± one standard deviation"), table(["Mark", "Sum of", "In a fight", "Per second"], rows, "sums"));
}

/** @param {number} share */
function percent(share) {
  return `${(share * 100).toFixed(1)}%`;
}

/** @param {string} kind @param {Share[]} shares @param {string} absent */
function shareCard(kind, shares, absent) {
  const rows = shares.map(({ name, at, starts, at_once, cancels, of_starts, of_time }) => {
    const title = [element("b", {}, name), address(at)];
    if (starts === 0) return [title, element("span", "never", at_once > 0 ? "always ended at once" : absent), "", "", ""];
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
