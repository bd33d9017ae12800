/** Undo, Hint and Give up. */

import { showDialog } from "../dialog.js";
import { button, element, setEnabled } from "../dom.js";
import { icon } from "../icons.js";
import { text } from "../texts.js";

/** @import { Game } from "../game.js" */
/** @import { Play } from "../types.js" */

export class Tools {
  #undo;
  #hint;
  #giveUp;

  /**
   * @param {Play} play
   * @param {{onUndo: () => void, onHint: () => void, onGiveUp: () => void}} handlers
   * @param {(() => void) | null} onMap A hunt has its map in place of hints.
   */
  constructor(play, { onUndo, onHint, onGiveUp }, onMap) {
    const cost = play.hint_cost && element("small", {}, play.hint_cost);
    const ask = () => askToGiveUp(play.cost_of_giving_up, onGiveUp);
    this.#undo = button({ class: "tool is-repeatable" }, onUndo, icon("undo"), text("undo"));
    this.#hint = button({ class: "tool" }, onHint, icon("hint"), text("hint"), cost && " ", cost);
    this.#giveUp = button({ class: "tool" }, ask, icon("stop"), text("give_up"));
    const hint = play.has_hints && this.#hint;
    const map = onMap && button({ class: "tool" }, onMap, icon("map"), text("map"));
    this.element = element("div", { class: "tools" }, this.#undo, hint, map, this.#giveUp);
    // A click must not take the focus, or a stray Enter would buy another hint.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {Game} game */
  render(game) {
    setEnabled(this.#undo, game.canUndo);
    setEnabled(this.#hint, game.canHint);
    setEnabled(this.#giveUp, !game.isEnding);
  }
}

/**
 * @param {string} cost
 * @param {() => void} onGiveUp
 */
function askToGiveUp(cost, onGiveUp) {
  showDialog(
    text("give_up_question"),
    [element("p", {}, cost)],
    [
      button({ class: "button is-danger" }, onGiveUp, text("really_give_up")),
      element("button", { class: "button is-primary", autofocus: "" }, text("keep_playing")),
    ],
  );
}
