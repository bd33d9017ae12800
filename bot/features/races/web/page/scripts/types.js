/** The shapes that a race's socket sends. views.py builds them. */

/** @import { Choice, Climber } from "../../../../webboard/web/page/scripts/types.js" */

/**
 * For someone who is not in the race, `race` is null and the optional fields are missing.
 * @typedef {object} RaceNews
 * @property {RaceView | null} race
 * @property {string} heading
 * @property {string[]} notes
 * @property {Choice[]} next
 * @property {number} launches
 * @property {number} [seconds_left] In this phase.
 * @property {number} [number] That of the player's own row.
 * @property {number | null} [place] Theirs, among those who have solved the round.
 * @property {{id: number, version: number} | null} [game] It is there while they can play it.
 * @property {string | null} [start] The button's label, if they may press it; likewise `leave`.
 * @property {string | null} [leave]
 * @property {number | null} [rematch] The race that they have joined since this one ended.
 */

/**
 * @typedef {object} RaceView
 * @property {"lobby" | "break" | "round" | "over"} phase A break comes before each round.
 * @property {number} round The latest to begin, or 0.
 * @property {string} title
 * @property {{ends: string, par: number} | null} puzzle
 * @property {string | null} answer A ladder at par, once the round is over.
 * @property {string | null} clock What the clock counts down to.
 * @property {number} seconds In a whole round.
 * @property {boolean} has_podium
 * @property {string} list_title
 * @property {Racer[]} racers
 */

/**
 * A round gives `place`, `status`, `steps` and `text`. Standings give `text` and the rest.
 * @typedef {object} Racer
 * @property {number} number
 * @property {string} name
 * @property {number | null} [place] Among those who have solved the round.
 * @property {string} [status]
 * @property {number} [steps]
 * @property {string} [text]
 * @property {number} [rank]
 * @property {number} [points]
 * @property {string} [detail] The round's points, or at the end the total time.
 */

/** @typedef {Racer & Climber} Rival Another racer, during a round. */

export {};
