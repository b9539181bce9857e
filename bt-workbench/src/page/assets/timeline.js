// Draws a replay over time: lanes of patterns and actions, and a plot of each variable that changes.

/** @import { Monster, Replay, Span, Track } from "./data.js" */
import { game } from "./data.js";
import { element } from "./dom.js";
import { lanes, lastUpTo, valueAt, valueText } from "./recording.js";

const RULER = 20;
const LANE = 28;
const PLOT = 30;

export class Timeline {
  /** The first tick in sight. */
  from = 0;
  width = 1;
  canvas = element("canvas", { role: "img", "aria-label": "Timeline of the fight" });
  cursor = element("div", "cursor");
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /** @param {Monster} monster @param {Replay} replay @param {(tick: number) => void} seek */
  constructor(monster, replay, seek) {
    this.replay = replay;
    this.nodes = game.trees[monster.tree];
    this.charts = new Map(monster.charts.map((chart) => [chart.action, chart]));
    /** How many ticks are in sight. */
    this.span = Math.min(replay.ticks, 900);
    this.lanes = [...lanes(replay.patterns), ...lanes(replay.actions)];
    const variables = game.variables.map((variable, index) => ({ variable, track: replay.values[index] }));
    this.plots = variables.filter(({ track }) => track.ticks.length > 1).map((it) => ({ ...it, shown: element("b") }));
    this.height = RULER + this.lanes.length * LANE + this.plots.length * PLOT + 4;

    const label = (/** @type {number} */ height, /** @type {string} */ name, value = element("b")) =>
      element("div", { style: `height: ${height}px`, title: name }, element("span", {}, name), value);
    const gutter = element("div", "gutter", label(RULER, ""),
      this.lanes.map((lane) => label(LANE, lane[0][3] === null ? "pattern" : "action")),
      this.plots.map(({ variable, shown }) => label(PLOT, variable.name, shown)));
    const constants = variables.filter(({ track }) => track.ticks.length === 1).map(({ variable, track }) =>
      element("span", "chip", variable.name, element("b", {}, valueText(variable, track.values[0]))));
    this.element = element("div", "timeline", gutter, element("div", "sheet", this.canvas, this.cursor),
      constants.length > 0 && element("div", "constants", element("span", "muted", "unchanged"), constants));

    this.canvas.style.height = `${this.height}px`;
    this.canvas.onpointerdown = this.canvas.onpointermove = (event) => {
      const tick = Math.floor(this.from + (event.offsetX / this.width) * this.span);
      if (event.type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
      if (event.buttons === 1) seek(tick);
      this.canvas.title = this.describe(this.lanes[Math.floor((event.offsetY - RULER) / LANE)] ?? [], tick);
    };
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /** @param {Span[]} lane @param {number} tick */
  describe(lane, tick) {
    const span = lane.find(([, since, until]) => since <= tick && tick < Math.max(until, since + 1));
    return span ? `${this.name(span)}: ticks ${span[1]} to ${span[2]}${span[4] ? `, ${span[4]}` : ""}` : "";
  }

  /** @param {Span} span */
  name([node, , , action]) {
    return this.charts.get(action ?? -1)?.name ?? this.nodes[node].name;
  }

  /** @param {number} tick */
  show(tick) {
    if (tick < this.from || tick >= this.from + this.span) this.zoom(1, tick);
    this.cursor.style.left = `${((tick - this.from + 0.5) / this.span) * 100}%`;
    for (const { variable, track, shown } of this.plots) shown.textContent = valueText(variable, valueAt(track, tick));
  }

  /** @param {number} factor @param {number} tick What stays in sight. */
  zoom(factor, tick) {
    this.span = Math.min(this.replay.ticks, Math.max(20, Math.round(this.span / factor)));
    this.from = Math.max(0, Math.min(tick - Math.floor(this.span / 2), this.replay.ticks - this.span));
    this.draw();
  }

  /** @param {number} tick */
  x(tick) {
    return Math.max(-8, Math.min(this.width + 8, ((tick - this.from) / this.span) * this.width));
  }

  draw() {
    const { canvas, pen } = this;
    const style = getComputedStyle(document.documentElement);
    const names = ["ink", "muted", "line", "accent", "lock", "free", "pattern", "bad", "surface"];
    const colors = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.width = canvas.clientWidth || 1;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    this.drawRuler(colors);
    this.lanes.forEach((lane, index) => this.drawLane(lane, RULER + index * LANE, colors));
    const top = RULER + this.lanes.length * LANE;
    this.plots.forEach(({ track }, index) => this.drawPlot(track, top + index * PLOT, colors));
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
    pen.fillStyle = colors.bad;
    for (const [tick] of this.replay.misses) pen.fillRect(this.x(tick + 0.5) - 1, 0, 2, this.height);
  }

  /** @param {Span[]} lane @param {number} top @param {Record<string, string>} colors */
  drawLane(lane, top, colors) {
    const { pen } = this;
    let drawnTo = -Infinity;
    for (const span of lane) {
      const [, since, until, action] = span;
      const [left, right] = [this.x(since), Math.max(this.x(until) - 1, this.x(since) + 1)];
      if (until < this.from || since > this.from + this.span || right < drawnTo + 1) continue;
      drawnTo = right;
      const chart = this.charts.get(action ?? -1);
      pen.fillStyle = action === null ? colors.pattern : colors.free;
      pen.fillRect(left, top + 2, right - left, LANE - 4);
      pen.fillStyle = colors.lock;
      for (const [first, free] of chart?.locks ?? []) {
        const [start, end] = [this.x(since + first), Math.min(right, this.x(since + free))];
        if (start < end) pen.fillRect(start, top + LANE - 7, end - start, 5);
      }
      if (right - left < 4) continue;
      pen.fillStyle = colors.ink;
      for (const [frame] of chart?.marks ?? []) {
        if (since + frame < until) pen.fillRect(this.x(since + frame + 0.5) - 1, top + LANE - 9, 2, 9);
      }
      const [name, start] = [this.name(span), Math.max(left, 0) + 4];
      if (pen.measureText(name).width < right - start) pen.fillText(name, start, top + (action === null ? 14 : 12));
    }
    // A cancel shows however narrow its span is.
    pen.fillStyle = colors.bad;
    const edges = new Set(lane.filter(([, , , , cut]) => cut).map(([, , until]) => Math.round(this.x(until))));
    const thickness = this.span > this.width ? 1 : 3;
    for (const edge of edges) pen.fillRect(edge - 1 - thickness, top + 2, thickness, LANE - 4);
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
      pen.globalAlpha = 0.14;
      pen.fillRect(left, level, length, y(low) - level);
      pen.globalAlpha = 1;
      pen.fillRect(left, y(most), 1.5, y(least) - y(most) + 1.5);
      pen.fillRect(left, level, length, 1.5);
    }
  }
}
