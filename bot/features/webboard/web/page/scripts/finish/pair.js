/** The form that begins a practice game on two words of the player's own. */

import { closeDialogs, showDialog } from "../dialog.js";
import { element } from "../dom.js";
import { ApiError } from "../server/api.js";
import { text } from "../texts.js";

/** @import { Api } from "../server/api.js" */
/** @import { View } from "../types.js" */

/**
 * @param {Api} api
 * @param {(view: View) => void} onOpen
 */
export function askForPair(api, onOpen) {
  const attributes = { required: "", maxlength: 40, autocapitalize: "characters", size: 8 };
  const start = element("input", attributes);
  const end = element("input", attributes);
  const refusal = element("p", { role: "alert" });
  const play = element("button", { class: "button is-primary" }, text("play_pair"));
  const form = element(
    "form",
    { class: "pair", autocomplete: "off" },
    element("label", {}, text("first_word"), start),
    element("label", {}, text("last_word"), end),
    refusal,
    play,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    play.disabled = true;
    try {
      const view = await api.call("games", { mode: "pair", start: start.value, end: end.value });
      closeDialogs();
      onOpen(view);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      refusal.textContent = error.message;
    } finally {
      play.disabled = false;
    }
  });
  showDialog(text("own_pair"), [form], [element("button", { class: "button" }, text("cancel"))]);
}
