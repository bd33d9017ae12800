/** Opening the board by a link, whose token and game follow the #. */

import { load, save } from "../storage.js";

const WHOLE_TOKEN = /^[\w-]{32}/; // The length is TOKEN_LENGTH in rules.py.

/**
 * Moves the token out of the address, so that sharing the address gives nothing away.
 * It goes into the tab's history, which outlives a reload even where storage is blocked.
 * @returns {{token: string | null, game: number | null, isCutShort: boolean}}
 */
export function enterByLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = Number(/^\d{1,15}/.exec(fields.get("game") ?? "")?.[0]) || null;
  const linked = WHOLE_TOKEN.exec(fields.get("token") ?? "")?.[0];
  const token = linked ?? history.state?.token ?? load("token");
  history.replaceState({ token }, "", game ? `#game=${game}` : "#");
  return { token, game, isCutShort: fields.has("token") && !linked };
}

/**
 * Puts the game in the address, so that a reload returns to it and Back to the one before.
 * The token has just opened it, so it is now fit to keep for new tabs.
 * @param {number} game
 * @param {string} token
 */
export function rememberGame(game, token) {
  save("token", token);
  const address = `#game=${game}`;
  if (location.hash && location.hash !== address) history.pushState({ token }, "", address);
  else history.replaceState({ token }, "", address);
}
