// Draws a replay over time: lanes of patterns and actions, and a plot of each variable that changes.

/** @import { Replay, Span, Track } from "./data.js" */
import { game } from "./data.js";
import { element } from "./dom.js";
import { keepPlace, place } from "./place.js";
import { lanes, lastUpTo, valueAt, valueText } from "./replay.js";

const RULER = 20;
const LANE = 28;
const PLOT = 30;
const COLORS = ["ink", "muted", "line", "accent", "lock", "bad", "differs", "pattern", "pattern-edge", "action", "action-edge", "before", "before-edge"];

/** @typedef {{ kind: string, spans: Span[] }} Lane */

export class Timeline {
  width = 1;
  canvas = element("canvas", { role: "img", "aria-label": "Timeline of the fight" });
  cursor = element("div", "cursor");
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /** @param {Replay} replay @param {(tick: number) => void} seek */
  constructor(replay, seek) {
    this.replay = replay;
    /** The first tick in sight, and how many are. */
    this.from = replay.first;
    this.span = Math.min(replay.ticks - replay.first, Math.max(20, Number(place.get("zoom")) || 900));
    /** @type {Lane[]} */
    this.lanes = Object.entries({ pattern: replay.patterns, action: replay.actions, before: replay.before })
      .flatMap(([kind, spans]) => lanes(spans).map((spans) => ({ kind, spans })));
    const variables = game.variables.map((variable, index) => ({ variable, track: replay.values[index] }));
    this.plots = variables.filter(({ track }) => track.ticks.length > 1).map((it) => ({ ...it, shown: element("b") }));
    this.height = RULER + this.lanes.length * LANE + this.plots.length * PLOT + 4;

    const label = (/** @type {number} */ height, /** @type {string} */ name, note = "", value = element("b")) =>
      element("div", { style: `height: ${height}px`, title: name + note }, element("span", {}, name), value);
    const gutter = element("div", "gutter", label(RULER, ""),
      this.lanes.map(({ kind }) => label(LANE, kind)),
      this.plots.map(({ variable, shown }) => label(PLOT, variable.name, variable.note, shown)));
    const constants = variables.filter(({ track }) => track.ticks.length === 1).map(({ variable, track }) =>
      element("span", { class: "chip", title: variable.name + variable.note }, variable.name, element("b", {}, valueText(replay, variable, track.values[0]))));
    this.element = element("div", "timeline", gutter, element("div", "sheet", this.canvas, this.cursor),
      constants.length > 0 && element("div", "constants", element("span", "muted", "unchanged"), constants));

    this.canvas.style.height = `${this.height}px`;
    this.canvas.onpointerdown = this.canvas.onpointermove = (event) => {
      const tick = Math.floor(this.from + (event.offsetX / this.width) * this.span);
      if (event.type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
      if (event.buttons === 1) seek(tick);
      this.canvas.title = this.describe(this.lanes[Math.floor((event.offsetY - RULER) / LANE)]?.spans ?? [], tick);
    };
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /** @param {Span[]} lane @param {number} tick */
  describe(lane, tick) {
    const span = lane.find(([, since, until]) => since <= tick && tick < Math.max(until, since + 1));
    if (!span) return "";
    const [, since, until, play, cut] = span;
    const marks = this.replay.plays[play].marks.map(([frame, name]) => `${name} at frame ${frame}`);
    return [`${this.name(span)}: ticks ${since} to ${until}`, ...marks, cut ?? []].flat().join("\n");
  }

  /** @param {Span} span */
  name([, , , play]) {
    const { name, speed } = this.replay.plays[play];
    return speed === 100 ? name : `${name} ${speed}%`;
  }

  /** @param {number} tick */
  show(tick) {
    if (tick < this.from || tick >= this.from + this.span) this.scrollTo(tick - Math.floor(this.span / 2));
    this.cursor.style.left = `${((tick - this.from + 0.5) / this.span) * 100}%`;
    for (const { variable, track, shown } of this.plots) shown.textContent = valueText(this.replay, variable, valueAt(track, tick));
  }

  /** @param {number} factor @param {number} tick What stays in sight. */
  zoom(factor, tick) {
    this.span = Math.min(this.replay.ticks - this.replay.first, Math.max(20, Math.round(this.span / factor)));
    keepPlace({ zoom: this.span });
    this.scrollTo(tick - Math.floor(this.span / 2));
  }

  /** @param {number} from */
  scrollTo(from) {
    this.from = Math.max(this.replay.first, Math.min(from, this.replay.ticks - this.span));
    this.draw();
  }

  /** @param {number} tick */
  x(tick) {
    return Math.max(-8, Math.min(this.width + 8, ((tick - this.from) / this.span) * this.width));
  }

  draw() {
    const { canvas, pen } = this;
    const style = getComputedStyle(document.documentElement);
    const colors = Object.fromEntries(COLORS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.width = canvas.clientWidth || 1;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    this.drawRuler(colors);
    this.lanes.forEach((lane, index) => this.drawLane(lane, RULER + index * LANE, colors));
    const top = RULER + this.lanes.length * LANE;
    this.plots.forEach(({ track }, index) => this.drawPlot(track, top + index * PLOT, colors));
    this.drawNews(colors);
  }

  /** @param {Record<string, string>} colors */
  drawRuler(colors) {
    const { pen, from, span } = this;
    const least = Math.max(1, (span / this.width) * 70);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
    for (let tick = Math.ceil(from / step) * step; tick < from + span; tick += step) {
      pen.fillStyle = colors.line;
      pen.fillRect(Math.round(this.x(tick)), 4, 1, this.height);
      pen.fillStyle = colors.muted;
      pen.fillText(String(tick), this.x(tick) + 4, 10);
    }
  }

  /** A line through all lanes for each failed expectation, and for the first difference. @param {Record<string, string>} colors */
  drawNews(colors) {
    const { pen, replay } = this;
    const line = (/** @type {number} */ tick, /** @type {string} */ color) => {
      pen.fillStyle = color;
      pen.fillRect(this.x(tick + 0.5) - 1, 0, 2, this.height);
      pen.fillRect(this.x(tick + 0.5) - 5, 0, 10, 5);
    };
    if (replay.difference) line(replay.difference.tick, colors.differs);
    for (const [tick] of replay.misses) line(tick, colors.bad);
  }

  /** @param {Lane} lane @param {number} top @param {Record<string, string>} colors */
  drawLane({ kind, spans }, top, colors) {
    const { pen } = this;
    let drawnTo = -Infinity;
    for (const span of spans) {
      const [, since, until, play] = span;
      const [left, right] = [this.x(since), Math.max(this.x(until) - 1, this.x(since) + 1)];
      if (until < this.from || since > this.from + this.span || right < drawnTo + 1) continue;
      drawnTo = right;
      const { locks, marks } = this.replay.plays[play];
      pen.fillStyle = colors[`${kind}-edge`];
      pen.fillRect(left, top + 2, right - left, LANE - 4);
      pen.fillStyle = colors[kind];
      if (right - left > 3) pen.fillRect(left + 1, top + 3, right - left - 2, LANE - 6);
      pen.fillStyle = colors.lock;
      for (const [first, free] of locks) {
        const [start, end] = [this.x(since + first), Math.min(right, this.x(since + free))];
        if (start < end) pen.fillRect(start, top + LANE - 7, end - start, 5);
      }
      if (right - left < 4) continue;
      pen.fillStyle = colors.ink;
      for (const [frame] of marks) {
        if (since + frame < until) pen.fillRect(this.x(since + frame + 0.5) - 1, top + LANE - 9, 2, 9);
      }
      const start = Math.max(left, 0) + 4;
      pen.fillText(this.fitted(this.name(span), right - start - 2), start, top + 12);
    }
    // A cancel shows however narrow its span is.
    pen.fillStyle = colors.bad;
    const edges = new Set(spans.filter(([, , , , cut]) => cut).map(([, , until]) => Math.round(this.x(until))));
    const thickness = this.span > this.width ? 1 : 3;
    for (const edge of edges) pen.fillRect(edge - 1 - thickness, top + 2, thickness, LANE - 4);
  }

  /** As much of a name as fits. @param {string} name @param {number} room */
  fitted(name, room) {
    const width = this.pen.measureText(name).width;
    if (width <= room) return name;
    const letters = [...name];
    const count = Math.floor((letters.length * (room - 10)) / width);
    return count > 0 ? `${letters.slice(0, count).join("")}…` : "";
  }

  /** @param {Track} track @param {number} top @param {Record<string, string>} colors */
  drawPlot({ ticks, values }, top, colors) {
    const { pen } = this;
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const range = values.reduce((a, b) => Math.max(a, b), low) - low || 1;
    const y = (/** @type {number} */ value) => top + PLOT - 3 - ((value - low) / range) * (PLOT - 8);
    const last = lastUpTo(ticks, this.from + this.span);
    pen.fillStyle = colors.accent;
    // Changes that share a pixel become one upright stroke, so the work is bounded by the width.
    for (let index = Math.max(0, lastUpTo(ticks, this.from) - 1); index <= last; ) {
      const left = Math.floor(this.x(ticks[index]));
      let [least, most] = [values[Math.max(0, index - 1)], values[Math.max(0, index - 1)]];
      for (; index <= last && Math.floor(this.x(ticks[index])) === left; index++) {
        [least, most] = [Math.min(least, values[index]), Math.max(most, values[index])];
      }
      const [level, length] = [y(values[index - 1]), Math.floor(this.x(ticks[index] ?? this.replay.ticks)) - left];
      pen.globalAlpha = 0.2;
      pen.fillRect(left, level, length, y(low) - level);
      pen.globalAlpha = 1;
      pen.fillRect(left, y(most), 1.5, y(least) - y(most) + 1.5);
      pen.fillRect(left, level, length, 1.5);
    }
  }
}
