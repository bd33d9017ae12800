/** The shapes of the home and its pages. webboard's home.py and scores' web.py build them. */

/** @import { Api, ApiError } from "../server/api.js" */
/** @import { Choice, Table, View } from "../types.js" */

/**
 * What the app gives each page.
 * @typedef {object} Context
 * @property {Api} api
 * @property {boolean} isActivity
 * @property {(view: View) => void} onOpen
 * @property {(error: ApiError) => void} onAccessEnded
 */

/**
 * @typedef {object} Home
 * @property {string} name
 * @property {boolean} has_scores
 * @property {{id: string, name: string, is_current: boolean}[]} servers
 * @property {Choice[]} today
 * @property {{id: number, title: string}[]} matches
 * @property {Choice[]} open_games
 * @property {Choice[]} practice
 * @property {number[]} lengths
 * @property {number[]} pars
 */

/**
 * @typedef {object} Stats
 * @property {{value: number, label: string}[]} figures
 * @property {string} chart_title
 * @property {{label: string, count: number}[]} bars
 * @property {string[]} results
 * @property {string[]} streak
 * @property {string[]} others
 */

/**
 * @typedef {object} Leaderboard
 * @property {{period: string, label: string}[]} periods
 * @property {string} period
 * @property {Table} table
 * @property {number} page It counts from 0.
 * @property {number} pages
 * @property {string} chart_title
 * @property {{label: string, count: number}[]} bars
 */

/**
 * @typedef {object} Month
 * @property {string} title
 * @property {string | null} earlier A date in the month before, if that has puzzles.
 * @property {string | null} later
 * @property {string[]} weekdays From Monday.
 * @property {number} first_weekday
 * @property {number} length
 * @property {Day[]} days Those that had a puzzle.
 * @property {{outcome: string, label: string}[]} key
 */

/**
 * @typedef {object} Day
 * @property {number} day
 * @property {string} label
 * @property {string} outcome
 * @property {boolean} is_today
 * @property {object | null} request
 */

export {};
