/** Opening the board by a link, whose token and place follow the #. */

import { load, save } from "../storage.js";

/** @typedef {{game?: number, match?: number}} Place A match is a race. */

const WHOLE_TOKEN = /^[\w-]{32}/; // The length is TOKEN_LENGTH in rules.py.

/**
 * Moves the token out of the address, so that sharing the address gives nothing away.
 * It goes into the tab's history, which outlives a reload even where storage is blocked.
 * @returns {{token: string | null, place: Place, isCutShort: boolean}}
 */
export function enterByLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const idOf = (/** @type {string} */ name) =>
    Number(/^\d{1,15}/.exec(fields.get(name) ?? "")?.[0]) || undefined;
  const place = { game: idOf("game"), match: idOf("match") };
  const linked = WHOLE_TOKEN.exec(fields.get("token") ?? "")?.[0];
  const token = linked ?? history.state?.token ?? load("token");
  history.replaceState({ token }, "", addressOf(place));
  return { token, place, isCutShort: fields.has("token") && !linked };
}

/**
 * Puts the place in the address, so that a reload returns to it and Back to the game before.
 * The token has just opened it, so it is now fit to keep for new tabs.
 * @param {Place} place
 * @param {string} token
 */
export function rememberPlace(place, token) {
  save("token", token);
  const address = addressOf(place);
  // Whatever led to a match would only lead there again.
  const canGoBack = location.hash && location.hash !== address && !place.match;
  if (canGoBack) history.pushState({ token }, "", address);
  else history.replaceState({ token }, "", address);
}

/** @param {Place} place */
function addressOf({ game, match }) {
  if (match) return `#match=${match}`;
  return game ? `#game=${game}` : "#";
}
