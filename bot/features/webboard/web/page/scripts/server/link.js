/** Opening the board by a link, whose token and game follow the #. */

import { load, save } from "../storage.js";

/** @typedef {{token: string, game: number | null}} Entrance */

/**
 * Moves the token out of the address, so that sharing the address gives nothing away.
 * @returns {Entrance | null}
 */
export function enterByLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = Number(/^\d{1,15}/.exec(fields.get("game") ?? "")?.[0]) || null;
  const token =
    /^[\w-]+/.exec(fields.get("token") ?? "")?.[0] ??
    load("sessionStorage", "token") ??
    load("localStorage", "token");
  if (!token) return null;
  // Each tab keeps to its own server, and a new tab takes the latest.
  save("localStorage", "token", token);
  if (save("sessionStorage", "token", token)) fields.delete("token");
  history.replaceState(null, "", `#${fields}`);
  return { token, game };
}

/**
 * Puts the game in the address, so that a reload returns to it and Back to the one before.
 * @param {number} game
 */
export function rememberGame(game) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const isAnother = fields.has("game") && fields.get("game") !== String(game);
  fields.set("game", String(game));
  if (isAnother) history.pushState(null, "", `#${fields}`);
  else history.replaceState(null, "", `#${fields}`);
}
