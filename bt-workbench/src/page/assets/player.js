// The controls of a replay: the scrubber, playing, and their keys.

/** @import { Replay } from "./data.js" */
import { game } from "./data.js";
import { button, card, element, isTaken, legend, seconds } from "./dom.js";
import { keepPlace } from "./place.js";
import { eventTicks, lastUpTo } from "./replay.js";
import { Timeline } from "./timeline.js";

export class Player {
  tick = 0;
  playing = false;
  clock = element("span", "muted clock");
  toggle = button("Play", "Play or pause (space)", () => this.play(!this.playing));

  /** @param {Replay} replay @param {Node} chooser @param {Node} news @param {(tick: number) => void} changed */
  constructor(replay, chooser, news, changed) {
    this.replay = replay;
    this.changed = changed;
    this.events = eventTicks(replay);
    this.timeline = new Timeline(replay, (tick) => this.seek(tick));
    const range = { min: replay.first, max: replay.ticks - 1 };
    this.scrubber = element("input", { type: "range", "aria-label": "Scrubber", ...range });
    this.counter = element("input", { type: "number", "aria-label": "Tick", ...range });
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.counter.onchange = () => this.seek(this.counter.valueAsNumber);
    // Unless a number is being typed, the field leaves its keys to the replay.
    this.counter.onkeydown = (event) => {
      const isSettled = this.counter.value === String(this.tick);
      if (event.key === "Enter" || (isSettled && event.key in this.keys(event))) this.counter.blur();
      if (isSettled) this.act(event);
    };

    const controls = element("div", "controls",
      this.toggle,
      button("‹", "Previous event ([)", () => this.jump(-1)),
      button("›", "Next event (])", () => this.jump(1)),
      element("label", {}, "tick ", this.counter), this.clock, this.scrubber,
      button("−", "Zoom out (-)", () => this.zoom(0.5)),
      button("+", "Zoom in (+)", () => this.zoom(2)));
    const keys = legend([["lock", "locked"], ["mark", "mark"], ["cut", "cancelled"]]);
    const source = element("span", "muted grow", replay.recorded ? "a recording" : `seed ${game.seed}`);
    this.element = card("Replay", [chooser, source, ...keys], news, this.timeline.element, controls);
  }

  /** Leaves the reader's place alone, so that a save which shortens the fight doesn't move it. @param {number} tick */
  show(tick) {
    const { first, ticks, despawns } = this.replay;
    this.tick = Math.max(first, Math.min(ticks - 1, Math.floor(tick) || 0));
    this.scrubber.value = this.counter.value = String(this.tick);
    this.clock.textContent = despawns && this.isAtEnd() ? "despawn" : seconds(this.tick);
    this.timeline.show(this.tick);
    this.changed(this.tick);
  }

  /** @param {number} tick */
  seek(tick) {
    this.show(tick);
    keepPlace({ scenario: this.replay.name, tick: this.replay.recorded && this.isAtEnd() ? null : this.tick });
  }

  isAtEnd() {
    return this.tick === this.replay.ticks - 1;
  }

  /** Goes on from the player of the save before. @param {Player} earlier */
  takeOver(earlier) {
    this.timeline.scrollTo(earlier.timeline.from);
    this.timeline.show(this.tick);
    if (earlier.playing && !this.isAtEnd()) this.play(true);
  }

  /** @param {1 | -1} direction */
  jump(direction) {
    const index = direction > 0 ? lastUpTo(this.events, this.tick) + 1 : lastUpTo(this.events, this.tick - 1);
    this.seek(this.events[index] ?? this.tick);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.timeline.zoom(factor, this.tick);
    this.timeline.show(this.tick);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.toggle.textContent = playing ? "Pause" : "Play";
    if (playing && this.isAtEnd()) this.seek(0);
    let due = performance.now();
    const step = (/** @type {number} */ now) => {
      if (!this.playing || !this.element.isConnected) return;
      const ticks = Math.max(0, Math.floor(((now - due) * game.tick_rate) / 1000));
      due += (ticks * 1000) / game.tick_rate;
      this.seek(this.tick + ticks);
      if (this.isAtEnd()) this.play(false);
      else this.frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.frame ?? 0);
    this.frame = requestAnimationFrame(step);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!isTaken(event)) this.act(event);
  }

  /** @param {KeyboardEvent} event */
  act(event) {
    const action = this.keys(event)[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** @param {KeyboardEvent} event @returns {Record<string, (() => void) | undefined>} */
  keys(event) {
    const stride = event.shiftKey ? 10 : 1;
    const pressesControl = event.target instanceof Element && event.target.matches("button, summary");
    return {
      ArrowLeft: () => this.seek(this.tick - stride),
      ArrowRight: () => this.seek(this.tick + stride),
      Home: () => this.seek(0),
      End: () => this.seek(this.replay.ticks),
      "[": () => this.jump(-1),
      "]": () => this.jump(1),
      "-": () => this.zoom(0.5),
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      " ": pressesControl ? undefined : () => this.play(!this.playing),
    };
  }
}
