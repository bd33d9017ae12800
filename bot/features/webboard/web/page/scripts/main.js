/** Finds out who is playing, in a browser or as an Activity, and starts the app. */

import { App } from "./app.js";
import { button } from "./dom.js";
import { showNotice, showWelcome } from "./notice.js";
import { Api, ApiError } from "./server/api.js";
import { findSession } from "./server/browser.js";
import { addressFields, currentPlace, keepToken } from "./server/link.js";
import { keepOfflineCopy } from "./server/offline.js";
import { ignoreDoubleTaps } from "./taps.js";
import { text } from "./texts.js";

const root = /** @type {HTMLElement} */ (document.getElementById("word-ladder"));
const api = new Api();

ignoreDoubleTaps();
if (new URLSearchParams(location.search).has("frame_id")) startActivity();
else startInBrowser();

async function startInBrowser() {
  const app = new App(root, api, false, (why) => {
    keepToken();
    enter(why);
  });
  /** @param {string} [why] Why the last session ended. */
  async function enter(why) {
    api.token = "";
    try {
      const { token, trouble } = await findSession(root);
      if (!token) return showWelcome(root, trouble ?? why);
      api.token = token;
      app.visit(currentPlace());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const again = button({ class: "button is-primary" }, () => enter(), text("try_again"));
      showNotice(root, error.message, text("get_link"), again);
    }
  }
  // A link, a menu or Back changes only the part after the #, which loads nothing by itself.
  addEventListener("hashchange", () => {
    if (!api.token || addressFields().has("token") || history.state?.link) return location.reload();
    api.token = history.state?.token ?? api.token;
    keepToken(api.token);
    app.visit(currentPlace());
  });
  await enter();
  // The page works without its copy, which a private window or plain HTTP does not allow.
  keepOfflineCopy().catch(() => {});
}

async function startActivity() {
  try {
    const { signIn } = await import("./server/activity.js");
    api.token = await signIn();
  } catch {
    return showNotice(root, text("no_activity"), text("relaunch"));
  }
  const app = new App(root, api, true, () =>
    showNotice(root, text("signed_out"), text("relaunch")),
  );
  addEventListener("hashchange", () => app.visit(currentPlace(), false));
  history.replaceState(null, "", "#");
  app.visit({});
}
