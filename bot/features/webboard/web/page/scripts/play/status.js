/** The line under the ladder, and what a screen reader hears of each step. */

import { element, setText } from "../dom.js";
import { text } from "../texts.js";
import { capitals } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Entry } from "./entry.js" */

const CAN_HOVER = matchMedia("(hover: hover)");

export class Status {
  /** @type {string | null} It takes the place of the usual prompt. */
  reminder = null;
  #seen = element("p", { class: "status", "aria-hidden": "true" });
  #heard = element("p", { class: "unseen", role: "status" });
  element = element("div", { class: "status-area" }, this.#seen, this.#heard);

  /**
   * @param {Game} game
   * @param {Entry} entry
   * @param {string | null} problem
   */
  render(game, entry, problem) {
    const [kind, message] = messageFor(game, entry, problem, this.reminder);
    this.#seen.dataset.kind = kind;
    setText(this.#seen, message);
    if (entry.typed.length && !problem && !entry.draft(game.word)) {
      setText(this.#heard, entry.typed.join(" "));
    } else if (kind !== "prompt" || (entry.place ?? entry.suggested) !== null) {
      setText(this.#heard, message);
    } else if (game.isConfirmed) {
      setText(this.#heard, text("played", { word: game.word, steps: game.ladder.length - 1 }));
    }
  }
}

/**
 * @param {Game} game
 * @param {Entry} entry
 * @param {string | null} problem
 * @param {string | null} reminder
 */
function messageFor(game, entry, problem, reminder) {
  if (problem) return ["problem", problem];
  const draft = entry.draft(game.word);
  if (draft) return ["prompt", text("enter_or_type_on", { word: capitals(draft) })];
  if (game.whyWaiting) return ["offline", game.whyWaiting];
  if (game.isWaitingFor("give-up")) return ["waiting", text("giving_up")];
  if (game.isWaitingFor("hint")) return ["waiting", text("getting_hint")];
  if (game.hint)
    return ["hint", [game.view.play?.clue, game.hint.text].filter(Boolean).join(" · ")];
  const clue = game.view.play?.clue;
  if (clue) return game.isConfirmed ? ["clue", clue] : ["waiting", "…"];
  if (entry.typed.length) return ["prompt", text("finish_typing")];
  if ((entry.place ?? entry.suggested) !== null) return ["prompt", text("pick_letter")];
  if (reminder) return ["prompt", reminder];
  return ["prompt", text(CAN_HOVER.matches ? "pick_tile_or_type" : "pick_tile")];
}
