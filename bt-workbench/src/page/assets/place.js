// The reader's place: the monster, tab, scenario, tick and node. It outlasts a reload and a save.

/** @import { TreeNode } from "./data.js" */

/** Browsers limit how often the address may change. */
const ADDRESS_INTERVAL = 350;

// The address lags behind a fight that is playing, so a reload reads the session's copy.
const wasReloaded = performance.getEntriesByType("navigation").some((it) => "type" in it && it.type === "reload");
export let place = new URLSearchParams((wasReloaded && sessionStorage.getItem(location.pathname)) || location.hash.slice(1));
let addressTimer = 0;

/** @param {Record<string, string | number | null>} changes Null forgets a part. */
export function keepPlace(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) place.delete(name);
    else place.set(name, String(value));
  }
  sessionStorage.setItem(location.pathname, String(place));
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    history.replaceState(null, "", `#${place}`);
  }, ADDRESS_INTERVAL);
}

/** Calls `moved` when the reader types another place in the address. @param {() => void} moved */
export function onAddress(moved) {
  addEventListener("hashchange", () => {
    place = new URLSearchParams(location.hash.slice(1));
    moved();
  });
}

/** A name for each node that stays the same when rows are added around it: its path from the root. @param {TreeNode[]} nodes */
export function nodePaths(nodes) {
  /** @type {string[]} */
  const paths = [];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { name, parent } of nodes) {
    const path = parent === null ? "" : `${paths[parent]}/${name}`;
    const count = (counts.get(path) ?? 0) + 1;
    counts.set(path, count);
    paths.push(count > 1 ? `${path}~${count}` : path);
  }
  return paths;
}

/** Notes what is scrolled and focused in `panel`, and gives a function that restores it after a redraw. @param {HTMLElement} panel */
export function noteView(panel) {
  const scrolled = [".panel", ".tree", ".cells", ".timeline"].map((selector) => ({ selector, top: document.querySelector(selector)?.scrollTop }));
  const focused = panel.contains(document.activeElement) ? document.activeElement?.getAttribute("aria-label") : null;
  return () => {
    for (const { selector, top } of scrolled) if (top !== undefined) document.querySelector(selector)?.scrollTo({ top });
    const same = focused && panel.querySelector(`[aria-label="${CSS.escape(focused)}"]`);
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  };
}
