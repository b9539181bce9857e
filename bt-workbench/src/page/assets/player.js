// The controls of a replay: the scrubber, playing, and their keys.

/** @import { Monster, Replay } from "./data.js" */
import { game } from "./data.js";
import { address, button, card, element, isTaken, keepPlace, legend, seconds } from "./dom.js";
import { eventTicks, lastUpTo } from "./recording.js";
import { Timeline } from "./timeline.js";

const MISSES_SHOWN = 5;

export class Player {
  tick = 0;
  playing = false;
  clock = element("span", "muted clock");
  toggle = button("Play", "Play or pause (space)", () => this.play(!this.playing));

  /** @param {Monster} monster @param {Replay} replay @param {Node} chooser @param {(tick: number) => void} changed */
  constructor(monster, replay, chooser, changed) {
    this.replay = replay;
    this.changed = changed;
    this.events = eventTicks(replay);
    this.timeline = new Timeline(monster, replay, (tick) => this.seek(tick));
    const range = { min: 0, max: replay.ticks - 1 };
    this.scrubber = element("input", { type: "range", "aria-label": "Scrubber", ...range });
    this.counter = element("input", { type: "number", "aria-label": "Tick", ...range });
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.counter.onchange = () => this.seek(this.counter.valueAsNumber);

    const controls = element("div", "controls",
      this.toggle,
      button("‹", "Previous event ([)", () => this.jump(-1)),
      button("›", "Next event (])", () => this.jump(1)),
      element("label", {}, "tick ", this.counter), this.clock, this.scrubber,
      button("−", "Zoom out (-)", () => this.zoom(0.5)),
      button("+", "Zoom in (+)", () => this.zoom(2)));
    const misses = replay.misses.slice(0, MISSES_SHOWN).map(([tick, message, at]) =>
      element("p", "miss", button(message, message, () => this.seek(tick)), address(at)));
    const more = replay.misses.length - misses.length;
    const keys = legend([["lock", "locked"], ["mark", "mark"], ["cut", "cancelled"]]);
    this.element = card("Replay", [chooser, element("span", "muted grow", `seed ${game.seed}`), ...keys],
      misses, more > 0 && element("p", "miss", `and ${more} more`), this.timeline.element, controls);
  }

  /** @param {number} tick */
  seek(tick) {
    const { ticks, despawns } = this.replay;
    this.tick = Math.max(0, Math.min(ticks - 1, Math.floor(tick) || 0));
    this.scrubber.value = this.counter.value = String(this.tick);
    this.clock.textContent = despawns && this.tick === ticks - 1 ? "despawn" : seconds(this.tick);
    this.timeline.show(this.tick);
    this.changed(this.tick);
    keepPlace("tick", this.tick);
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
    if (playing && this.tick === this.replay.ticks - 1) this.seek(0);
    let due = performance.now();
    const step = (/** @type {number} */ now) => {
      if (!this.playing || !this.element.isConnected) return;
      const ticks = Math.max(0, Math.floor(((now - due) * game.tick_rate) / 1000));
      due += (ticks * 1000) / game.tick_rate;
      this.seek(this.tick + ticks);
      if (this.tick === this.replay.ticks - 1) this.play(false);
      else this.frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.frame ?? 0);
    this.frame = requestAnimationFrame(step);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => this.seek(this.tick - stride),
      ArrowRight: () => this.seek(this.tick + stride),
      Home: () => this.seek(0),
      End: () => this.seek(this.replay.ticks),
      "[": () => this.jump(-1),
      "]": () => this.jump(1),
      "-": () => this.zoom(0.5),
      "+": () => this.zoom(2),
      "=": () => this.zoom(2),
      " ": event.target instanceof HTMLButtonElement ? undefined : () => this.play(!this.playing),
    };
    const act = keys[event.key];
    if (!act || isTaken(event) || event.altKey) return;
    event.preventDefault();
    act();
  }
}
