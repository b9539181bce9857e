// What `view` wrote into the page. The Rust side of these types is in the folder above.

/**
 * @typedef {object} Game
 * @property {number} tick_rate
 * @property {string} seed
 * @property {number} chosen
 * @property {Variable[]} variables
 * @property {Record<number, TreeNode[]>} trees In preorder.
 * @property {Monster[]} monsters
 */

/** @typedef {{ name: string, labels: string[] | null }} Variable */

/**
 * @typedef {object} TreeNode
 * @property {"table" | "pattern" | "action" | "condition" | "control" | "rust"} kind
 * @property {string} name
 * @property {string} at
 * @property {number | null} parent
 * @property {number} end One past its last descendant.
 * @property {string | null} tree The tree whose root it is.
 * @property {[column: string, text: string, at: string | null][]} fields
 */

/**
 * @typedef {object} Monster
 * @property {string} key
 * @property {string} at
 * @property {number} tree
 * @property {[name: string, value: string][]} stats
 * @property {Chart[]} charts
 * @property {Delay[]} delays
 * @property {Replay[]} replays
 * @property {Balance | null} balance
 */

/**
 * @typedef {object} Chart
 * @property {number} action
 * @property {string} name
 * @property {string} at The cell of its `min_frames`, or else its row.
 * @property {number | null} frames
 * @property {[from: number, until: number][]} locks
 * @property {[frame: number, name: string][]} marks
 */

/** @typedef {{ node: number, rule: string, ticks: number, holder: number | null, chains: boolean }} Delay */

/**
 * @typedef {object} Replay
 * @property {string} name
 * @property {number} ticks
 * @property {boolean} despawns
 * @property {Span[]} patterns
 * @property {Span[]} actions
 * @property {Track[]} values
 * @property {Track[]} nodes
 * @property {Verdict[]} verdicts
 * @property {[tick: number, message: string, at: string][]} misses
 */

/** @typedef {[node: number, since: number, until: number, action: number | null, cut: string | null]} Span */
/** @typedef {{ ticks: number[], values: number[] }} Track */
/** @typedef {{ state: string, text: string, clock?: number, tail?: string }} Verdict */
/** @typedef {{ fights: number, ticks: number, scenarios: string[], patterns: Share[], actions: Share[] }} Balance */

/**
 * @typedef {object} Share
 * @property {string} name
 * @property {string} at
 * @property {number} starts
 * @property {Record<string, number>} cancels By frame.
 * @property {number} of_starts
 * @property {number} of_time
 */

/** @type {Game} */
export const game = JSON.parse(document.getElementById("data")?.textContent ?? "");
