/** Actions that the server has not answered, kept so that they outlive the page. */

import { load, save } from "./storage.js";

/** @import { Action } from "./game.js" */

/**
 * @param {number} game
 * @returns {Action[]}
 */
export function unsent(game) {
  return load(`unsent:${game}`) ?? [];
}

/**
 * Replaces this tab's actions, and leaves those of any other tab.
 * @param {number} game
 * @param {Action[]} before
 * @param {Action[]} after
 */
export function keepUnsent(game, before, after) {
  const others = unsent(game).filter(({ id }) => !before.some((action) => action.id === id));
  const all = [...others, ...after];
  save(`unsent:${game}`, all.length ? all : null);
}
