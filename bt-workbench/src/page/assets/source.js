// Where the page gets its data: from its own file, or from `bt watch`.

/** @import { Figures, Game, Monster, Status } from "./data.js" */
import { written } from "./data.js";

/** @param {string} path @param {string | null} monster @param {AbortSignal} signal */
async function request(path, monster, signal) {
  const response = await fetch(`${path}?${new URLSearchParams(monster === null ? {} : { monster })}`, { signal });
  return response.json();
}

/**
 * The game with at least this monster, or null if the sheets have never been free of errors.
 * @param {string | null} key @param {AbortSignal} signal @returns {Promise<Game | null>}
 */
export async function loadGame(key, signal) {
  return written ? written.game : request("game", key, signal);
}

/** @param {Monster} monster @param {AbortSignal} signal @returns {Promise<Figures | null>} */
export async function loadFigures(monster, signal) {
  return written ? monster.figures : request("figures", monster.key, signal);
}

/** Reports the status now and on each change, or null once `bt watch` has stopped. @param {(status: Status | null) => void} report */
export function follow(report) {
  if (written) return report(written.status);
  const stream = new EventSource("status");
  stream.onmessage = ({ data }) => report(JSON.parse(data));
  stream.onerror = () => report(null);
  addEventListener("beforeunload", () => (stream.onerror = null));
}
