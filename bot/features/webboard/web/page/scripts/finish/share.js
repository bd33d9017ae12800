/** Share posts the result where it can, and otherwise copies it. */

import { showDialog } from "../dialog.js";
import { button, element, redraw, setEnabled } from "../dom.js";
import { icon } from "../icons.js";
import { ApiError } from "../server/api.js";
import { text } from "../texts.js";

/** @import { Game } from "../game.js" */
/** @import { Api } from "../server/api.js" */

export class ShareButtons {
  element = element("div");
  #share = button({ class: "button is-primary" }, () => this.#post(), icon("share"), text("share"));
  #shared = element("span", { class: "button is-done" }, icon("tick"), text("shared"));
  #copier = button({ class: "button" }, () => this.#copy(), icon("copy"), text("copy"));
  #game;
  #api;
  #say;

  /**
   * @param {Game} game
   * @param {Api} api
   * @param {(message: string) => void} say
   */
  constructor(game, api, say) {
    this.#game = game;
    this.#api = api;
    this.#say = say;
  }

  render() {
    const buttons = this.#buttons();
    redraw(
      this.element,
      buttons.map((each) => each.textContent),
      () => buttons,
    );
  }

  get #result() {
    return this.#game.view.finish?.share;
  }

  #buttons() {
    if (!this.#result) return [];
    if (this.#game.view.is_shared) return [this.#copier, this.#shared];
    return this.#result.can_post ? [this.#copier, this.#share] : [this.#share];
  }

  async #post() {
    if (!this.#result?.can_post) return this.#copy();
    setEnabled(this.#share, false);
    try {
      this.#game.view = await this.#api.call(`games/${this.#game.view.id}/share`, {});
      this.render();
      this.#copier.focus();
      this.#say(text("posted"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#game.refresh(); // It may have been shared in chat, or voided.
      await this.#copy(error.message);
    } finally {
      setEnabled(this.#share, true);
    }
  }

  /** @param {string} [why] */
  #copy(why) {
    return copy(this.#result?.text ?? "", this.#say, why);
  }
}

/**
 * @param {string} result
 * @param {(message: string) => void} say
 * @param {string} [why] Why it was not posted.
 */
async function copy(result, say, why = "") {
  try {
    await navigator.clipboard.writeText(result);
    say(`${why} ${text("copied")}`.trim());
  } catch {
    // Discord's frame may deny the clipboard.
    const attributes = { readonly: "", rows: 4, "aria-label": text("copy_by_hand") };
    const box = element("textarea", attributes, result);
    const close = element("button", { class: "button is-primary" }, text("close"));
    showDialog(text("copy_by_hand"), [why && element("p", {}, why), box], [close]);
    box.select();
  }
}
