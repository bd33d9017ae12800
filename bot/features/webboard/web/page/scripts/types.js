/** The shapes that the server sends. views.py and route_map.py build them. */

/**
 * A game has `play` while it can be played, and `finish` afterwards.
 * @typedef {object} View
 * @property {number} id
 * @property {number} version
 * @property {number} hints Each one adds 1 to `version`, as each change of the ladder does.
 * @property {string} title
 * @property {string | null} date
 * @property {string | null} theme The title of a themed or scheduled daily.
 * @property {string | null} difficulty
 * @property {string} target
 * @property {number} par
 * @property {string[]} ladder It begins with the start word.
 * @property {string} language That of its words.
 * @property {Record<string, string>} spellings
 * @property {boolean} is_voided
 * @property {boolean} is_shared
 * @property {boolean} is_stale The action was for another version, and changed nothing.
 * @property {boolean} shows_other_players
 * @property {boolean} is_hunt
 * @property {Play | null} play
 * @property {Finish | null} finish
 */

/**
 * @typedef {object} Play
 * @property {string[]} alphabet
 * @property {string[]} keyboard
 * @property {string | null} refusal
 * @property {Hint | null} hint
 * @property {string | null} clue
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
 * @property {boolean} is_a_win
 * @property {string | null} summary
 * @property {string[]} notes
 * @property {number[]} marks How each step changed the distance to the target.
 * @property {string | null} lesson
 * @property {string[] | null} best
 * @property {string[]} meanings Those of the rare words in the review.
 * @property {Crowd | null} crowd
 * @property {{value: number, label: string}[]} figures
 * @property {Table[]} tables
 * @property {{title: string, words: string[]}[]} ladders
 * @property {{text: string, can_post: boolean} | null} share
 * @property {number | null} next_puzzle_in Seconds.
 * @property {Choice[]} next
 */

/**
 * @typedef {object} Crowd
 * @property {string} title
 * @property {string} caption
 * @property {{amount: string, fraction: number}[]} steps One for each step of the ladder, or none.
 * @property {string[]} findings
 */

/** @typedef {{rank: number | null, name: string, score: string, is_own: boolean}} TableRow */
/** @typedef {{title: string, rows: TableRow[], footer: string}} Table */
/** @typedef {{label: string, detail: string, request: {mode: string}}} Choice */

/**
 * @typedef {object} RouteMap
 * @property {string} title
 * @property {Record<string, string>} spellings
 * @property {string[][]} layers A word that is face down is a question mark and a number.
 * @property {[string, string][][]} steps
 * @property {Record<string, number>} traffic The share of players who took each "from to".
 * @property {Record<string, string>} meanings Those of the rare words that are face up.
 * @property {string[][]} found The ladders that the player has found.
 * @property {string} bonus_line
 * @property {boolean} can_hunt
 * @property {number} result_game The game that the hunt follows.
 */

/**
 * @typedef {object} Climber
 * @property {string} name
 * @property {number} steps
 * @property {string} status
 * @property {string} text
 */

/**
 * @typedef {object} News
 * @property {number} version
 * @property {boolean} is_playable
 * @property {boolean} is_voided
 * @property {boolean} is_shared
 * @property {number} launches
 * @property {Climber[]} others
 */

export {};
