// What the page draws. The Rust side of these types is in the folder above.

/**
 * @typedef {object} Game
 * @property {number} tick_rate
 * @property {string} seed
 * @property {number} chosen
 * @property {Variable[]} variables
 * @property {Record<number, TreeNode[]>} trees In preorder.
 * @property {Listing[]} roster
 * @property {Monster[]} monsters All of them in a file, and only the chosen one on a live page.
 * @property {{ name: string, cells: ChangedCell[] } | null} against
 */

/** @typedef {{ key: string, name: string | null, tree: string }} Listing */
/** @typedef {{ name: string, kind: "number" | "label" | "id", labels: string[], note: string }} Variable */
/** @typedef {{ at: string, table: string, row: string, column: string | null, was: string | null, now: string | null }} ChangedCell */
/** @typedef {[column: string, text: string, at: string | null]} Field */

/**
 * @typedef {object} Status
 * @property {number} save Counts the changes to the fights.
 * @property {Problem[]} problems
 * @property {boolean} stale Whether the fights are of an earlier save, because the latest has errors.
 * @property {[key: string, badge: Badge][]} badges
 * @property {string} build
 */

/** @typedef {"error" | "fails" | "changed"} Badge */
/** @typedef {{ error: boolean, at: string, message: string, quote: string[] | null, help: string | null }} Problem */

/**
 * @typedef {object} TreeNode
 * @property {"table" | "pattern" | "action" | "condition" | "control" | "rust"} kind
 * @property {string} name
 * @property {string} at
 * @property {number | null} parent
 * @property {number} end One past its last descendant.
 * @property {string | null} tree The tree whose root it is.
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Monster
 * @property {string} key
 * @property {string} at
 * @property {number} tree
 * @property {[name: string, value: string][]} stats With its base and its slots.
 * @property {Chart[]} charts
 * @property {Delay[]} delays
 * @property {Replay[]} replays
 * @property {Problem[]} problems Of its scenarios.
 * @property {Figures | null} figures A live page asks for them when it shows them.
 */

/**
 * An action at one speed, or a pattern. Everything is in ticks since its start.
 * @typedef {object} Play
 * @property {string} name
 * @property {number} speed A percentage.
 * @property {number | null} frames
 * @property {[from: number, until: number][]} locks
 * @property {[frame: number, name: string][]} marks
 * @property {[name: string, from: number, until: number][]} flags
 */

/** @typedef {Play & { pattern: boolean, at: string, cells: Field[] }} Chart */

/**
 * @typedef {object} Delay
 * @property {number} node
 * @property {string} rule
 * @property {number} ticks
 * @property {{ node: number, at: string }[]} holders The first and the last of the locks that follow one another.
 * @property {string | null} or_more Why a fight may exceed `ticks`.
 */

/**
 * @typedef {object} Replay
 * @property {string} name
 * @property {number} first A recording may begin after tick 0.
 * @property {number} ticks One past the last tick.
 * @property {boolean} despawns
 * @property {boolean} recorded
 * @property {string | null} stand_ins
 * @property {Play[]} plays
 * @property {Span[]} patterns
 * @property {Span[]} actions
 * @property {Track[]} values
 * @property {string[]} ids What the values of `id` variables stand for.
 * @property {Track[]} nodes
 * @property {Verdict[]} verdicts
 * @property {[tick: number, message: string, at: string][]} misses
 * @property {Difference | null} difference
 * @property {Span[]} before The actions of the fight that it differs from.
 */

/** @typedef {[node: number, since: number, until: number, play: number, cut: string | null]} Span */
/** @typedef {{ ticks: number[], values: number[] }} Track */
/** @typedef {{ state: string, text: string, clock?: number, tail?: string }} Verdict */
/** @typedef {{ tick: number, was: string, now: string }} Difference */

/**
 * @typedef {object} Figures
 * @property {Balance} balance
 * @property {boolean} reduced Whether the page played fewer fights than `balance` does.
 * @property {Changes | null} changes
 * @property {string | null} incomparable Why `--against` has nothing to say.
 */

/**
 * @typedef {object} Balance
 * @property {number} fights
 * @property {string[]} scenarios
 * @property {Spread} length In seconds.
 * @property {number} unfinished
 * @property {{ mark: string, column: string | null, total: Spread, per_second: Spread }[]} sums
 * @property {Share[]} patterns
 * @property {Share[]} actions
 */

/** @typedef {{ mean: number, deviation: number, min: number, max: number }} Spread */

/**
 * @typedef {object} Share
 * @property {string} name
 * @property {string} at
 * @property {number} starts
 * @property {number} at_once
 * @property {Record<string, number>} cancels By frame.
 * @property {number} of_starts
 * @property {number} of_time
 */

/**
 * @typedef {object} Changes
 * @property {{ figure: string, was: number, now: number }[]} moved
 * @property {(Difference & { scenario: string, seed: string }) | null} first
 * @property {number} differing
 */

/** What `view` wrote into the file. A live page has nothing here. @type {{ game: Game, status: Status } | null} */
export const written = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The game on screen. @type {Game} */
export let game;

/** @param {Game} shown */
export function setGame(shown) {
  game = shown;
}

/** Whether an action's cells count the frames of an animation instead of ticks. @param {Field[]} cells */
export function isAnimated(cells) {
  return cells.some(([column]) => column === "fps" || column === "clip");
}
