/** Finds out who is playing, by link or as an Activity, and starts the app. */

import { App } from "./app.js";
import { showNotice } from "./notice.js";
import { Api } from "./server/api.js";
import { enterByLink } from "./server/link.js";
import { ignoreDoubleTaps } from "./taps.js";
import { text } from "./texts.js";

const root = /** @type {HTMLElement} */ (document.getElementById("word-ladder"));

ignoreDoubleTaps();
if (new URLSearchParams(location.search).has("frame_id")) startActivity();
else startByLink();

function startByLink() {
  // Another link, or Back, changes only the part after the #, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  const { token, place, isCutShort } = enterByLink();
  if (token) new App(root, new Api(token), false).visit(place);
  else showNotice(root, isCutShort ? text("cut_link") : text("no_link"), text("get_link"));
}

async function startActivity() {
  let token;
  try {
    const { signIn } = await import("./server/activity.js");
    token = await signIn();
  } catch {
    return showNotice(root, text("no_activity"), text("relaunch"));
  }
  new App(root, new Api(token), true).visit({});
}
