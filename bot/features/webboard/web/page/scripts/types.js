/** The shapes that the server sends. views.py and finish.py build them. */

/**
 * A game has `play` while it can be played, and `finish` afterwards.
 * @typedef {object} View
 * @property {number} id
 * @property {number} version
 * @property {string} title
 * @property {string | null} date
 * @property {string | null} difficulty
 * @property {string} target
 * @property {number} par
 * @property {string[]} ladder It begins with the start word.
 * @property {boolean} is_stale The action was for another version, and changed nothing.
 * @property {boolean} has_company
 * @property {Play | null} play
 * @property {Finish | null} finish
 */

/**
 * @typedef {object} Play
 * @property {string[]} alphabet
 * @property {string | null} refusal
 * @property {Hint | null} hint
 * @property {boolean} has_hints
 * @property {boolean} can_hint
 * @property {string | null} hint_cost
 * @property {string} cost_of_giving_up
 * @property {number | null} day_ends_in Seconds. It is negative in a daily's last hour.
 * @property {number | null} closes_in Seconds.
 */

/** @typedef {{text: string, position: number | null, letter: string | null}} Hint */

/**
 * @typedef {object} Finish
 * @property {"solved" | "gave up" | "closed"} status
 * @property {string} heading
 * @property {string | null} summary
 * @property {string[]} notes
 * @property {number[]} marks How each step changed the distance to the target.
 * @property {string | null} lesson
 * @property {string[] | null} best
 * @property {{value: number, label: string}[]} figures
 * @property {Table[]} tables
 * @property {{title: string, words: string[]}[]} ladders
 * @property {{text: string, can_post: boolean} | null} share
 * @property {number | null} next_puzzle_in Seconds.
 * @property {Choice[]} next
 */

/** @typedef {{rank: number, name: string, score: string, is_own: boolean}} TableRow */
/** @typedef {{title: string, rows: TableRow[], footer: string}} Table */
/** @typedef {{label: string, detail: string, request: object}} Choice */
/** @typedef {{title: string, layers: string[][], steps: [string, string][][]}} RouteMap */

/** @typedef {{name: string, steps: number, status: string, text: string}} Climber */
/** @typedef {{version: number, launches: number, others: Climber[]}} News */

export {};
