/** Share posts the result where it can, and otherwise copies it. */

import { showDialog } from "../dialog.js";
import { button, element, setEnabled } from "../dom.js";
import { icon } from "../icons.js";
import { ApiError } from "../server/api.js";
import { text } from "../texts.js";

/** @import { Game } from "../game.js" */
/** @import { Api } from "../server/api.js" */

/**
 * @param {Game} game
 * @param {Api} api
 * @param {(message: string) => void} say
 */
export function shareButtons(game, api, say) {
  const result = () => game.view.finish?.share?.text ?? "";
  const canPost = Boolean(game.view.finish?.share?.can_post);
  const share = button({ class: "button is-primary" }, onShare, icon("share"), text("share"));
  const copier = button({ class: "button" }, () => copy(result(), say), icon("copy"), text("copy"));
  return canPost ? [copier, share] : [share];

  async function onShare() {
    if (!canPost) return copy(result(), say);
    setEnabled(share, false);
    try {
      await api.call(`games/${game.view.id}/share`, {});
      share.replaceWith(element("span", { class: "button is-done" }, icon("tick"), text("shared")));
      copier.focus();
      say(text("posted"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      await copy(result(), say, error.message);
    } finally {
      setEnabled(share, true);
    }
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
