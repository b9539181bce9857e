// Errors and warnings with their cells, above the monster.

/** @import { Problem } from "./data.js" */
import { address, counted, element } from "./dom.js";

export class Notices {
  errors = element("div", { class: "errors", role: "alert" });
  summary = element("summary");
  list = element("div");
  warnings = element("details", { class: "warnings", hidden: "" }, this.summary, this.list);
  element = element("div", "notices", this.errors, this.warnings);
  shown = "";

  /** @param {Problem[]} problems @param {boolean} stale Whether the fight below is of an earlier save. */
  show(problems, stale) {
    // A redraw would lose the text that the reader is selecting.
    const wanted = JSON.stringify([problems, stale]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    const [errors, warnings] = [true, false].map((error) => problems.filter((it) => it.error === error));
    const title = element("p", "title", counted(errors.length, "error"), stale && ". Below is the last fight that had none.");
    this.errors.replaceChildren(...(errors.length > 0 ? [title, ...errors.map(problemRow)] : []));
    this.warnings.hidden = warnings.length === 0;
    this.summary.textContent = counted(warnings.length, "warning");
    this.list.replaceChildren(...warnings.map(problemRow));
  }
}

/** @param {Problem} problem */
function problemRow({ at, message, quote, help }) {
  return element("div", "problem", address(at), element("p", {},
    element("b", {}, message),
    quote && element("code", {}, quote[0], element("mark", {}, quote[1]), quote[2]),
    help && element("span", "muted", help)));
}
