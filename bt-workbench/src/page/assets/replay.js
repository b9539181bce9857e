// Looks things up in a replay, by tick.

/** @import { Replay, Span, Track, Variable } from "./data.js" */

/** The index of the last of `ticks` that is at most `tick`, or -1. @param {number[]} ticks @param {number} tick */
export function lastUpTo(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {Track} track @param {number} tick */
export function valueAt(track, tick) {
  return track.values[lastUpTo(track.ticks, tick)] ?? 0;
}

/** @param {Replay} replay @param {Variable} variable @param {number} value */
export function valueText({ ids }, { kind, labels }, value) {
  if (kind !== "number") return (kind === "id" ? ids : labels)[value];
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

/** @param {Replay} replay @param {number} node @param {number} tick */
export function verdictAt(replay, node, tick) {
  const verdict = replay.verdicts[valueAt(replay.nodes[node], tick) - 1];
  if (!verdict) return null;
  const { state, text, clock, tail = "" } = verdict;
  if (clock === undefined) return { state, text };
  const count = Math.abs(clock - tick);
  return { state, text: `${text}${count}${count === 1 ? tail.replace(" ticks", " tick") : tail}` };
}

/** The ticks on which something starts, ends, is held up, differs or fails its test, ascending. @param {Replay} replay */
export function eventTicks(replay) {
  const ticks = new Set(replay.misses.map(([tick]) => tick));
  if (replay.difference) ticks.add(replay.difference.tick);
  for (const [, since, until] of replay.actions.concat(replay.patterns)) ticks.add(since).add(until);
  for (const track of replay.nodes) {
    const waits = (/** @type {number} */ index) => replay.verdicts[track.values[index] - 1]?.state === "waiting";
    track.ticks.forEach((tick, index) => waits(index) && !waits(index - 1) && ticks.add(tick));
  }
  return [...ticks].sort((a, b) => a - b);
}

/** Deals spans that are sorted by their start into lanes without overlaps. @param {Span[]} spans */
export function lanes(spans) {
  /** @type {Span[][]} */
  const dealt = [];
  for (const span of spans) {
    const free = dealt.find((lane) => lane[lane.length - 1][2] <= span[1]);
    if (free) free.push(span);
    else dealt.push([span]);
  }
  return dealt;
}
