/** A match is several games that the page plays in turn. The feature that runs it shows it. */

/** @import { Api, ApiError } from "./server/api.js" */
/** @import { View } from "./types.js" */

/**
 * @typedef {object} MatchListener
 * @property {(launches: number) => void} onLaunches
 * @property {(match: number) => void} onRematch
 * @property {(view: View) => void} onOtherGame
 * @property {(error: ApiError) => void} onAccessEnded
 */

/** @typedef {{id: number, close: () => void}} Match It fills `root` until it is closed. */
/** @typedef {new (root: HTMLElement, api: Api, id: number, listener: MatchListener) => Match} Kind */

/** @type {Kind} */
export let MatchScreen;

/** @param {Kind} kind */
export function showMatchesWith(kind) {
  MatchScreen = kind;
}
