/** Finding a session in a browser: by a link, by the tab's history, or by the browser's cookie. */

import { button, element } from "../dom.js";
import { showNotice, showWaiting } from "../notice.js";
import { text } from "../texts.js";
import { Api, ApiError } from "./api.js";
import { currentPlace, forgetPlace, keepToken, takeTokens } from "./link.js";

/**
 * Returns a session's token, or else why a link did not give one.
 * @param {HTMLElement} root
 * @returns {Promise<{token?: string, trouble?: string}>}
 */
export async function findSession(root) {
  const { link, token, isCutShort } = takeTokens();
  let trouble = isCutShort ? text("cut_link") : undefined;
  let found = token;
  if (link) {
    try {
      if (await signIn(root, new Api(link))) found = link;
      else forgetPlace();
    } catch (error) {
      if (!(error instanceof ApiError && error.endsAccess)) throw error;
      trouble = error.message;
    }
  }
  found ??= await resume();
  keepToken(found);
  return { token: found, trouble };
}

/**
 * Returns whether the browser is now signed in as the link's player.
 * @param {HTMLElement} root
 * @param {Api} api
 */
async function signIn(root, api) {
  const answer = await api.callWithRetries("browser/sign-in", {}, showWaiting);
  if (answer.is_signed_in) return true;
  if (!(await askWhoseItIs(root, answer.name, answer.signed_in_as))) return false;
  await api.callWithRetries("browser/sign-in", { is_confirmed: true }, showWaiting);
  return true;
}

/** @returns {Promise<string | undefined>} */
async function resume() {
  try {
    const wanted = { game: currentPlace().game };
    return (await new Api().callWithRetries("browser/resume", wanted, showWaiting)).token;
  } catch (error) {
    if (!(error instanceof ApiError && error.endsAccess)) throw error;
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {string | null} signedInAs
 * @returns {Promise<boolean>}
 */
function askWhoseItIs(root, name, signedInAs) {
  return new Promise((resolve) => {
    const yes = text("continue_as", { name });
    const no = signedInAs ? text("stay_as", { name: signedInAs }) : text("not_me");
    const answers = element(
      "div",
      { class: "answers" },
      button({ class: "button is-primary" }, () => resolve(true), yes),
      button({ class: "button" }, () => resolve(false), no),
    );
    const effect = signedInAs ? text("replaces", { name: signedInAs }) : text("stays_signed_in");
    showNotice(root, text("whose_board", { name }), effect, answers);
  });
}
