/** Signing in inside Discord's frame. Only the Activity loads this, and the SDK with it. */

import { Api } from "./api.js";

const SDK_URL = new URL("../../sdk/discord.js", import.meta.url).href;
const PICTURE_IN_PICTURE = 1;
// The SDK waits for ever on a reply that it cannot read.
const TIME_TO_ANSWER = 20_000;
const TIME_TO_CONSENT = 300_000;

/**
 * Returns the token of a session. It stays in memory, since the frame has no storage.
 * @returns {Promise<string>}
 */
export async function signIn() {
  const api = new Api();
  const { client_id } = await within(TIME_TO_ANSWER, api.callWithRetries("activity"));
  /** @type {typeof import("@discord/embedded-app-sdk")} */
  const { DiscordSDK } = await import(SDK_URL);
  const sdk = new DiscordSDK(client_id, { disableConsoleLogOverride: true });
  await within(TIME_TO_ANSWER, sdk.ready());
  const consent = sdk.commands.authorize({
    client_id,
    response_type: "code",
    state: "",
    prompt: "none",
    scope: ["identify"],
  });
  const { code } = await within(TIME_TO_CONSENT, consent);
  const signingIn = api.callWithRetries("sign-in", { code, instance_id: sdk.instanceId });
  const { token, access_token } = await within(TIME_TO_ANSWER, signingIn);
  await within(TIME_TO_ANSWER, sdk.commands.authenticate({ access_token }));
  sdk
    .subscribe("ACTIVITY_LAYOUT_MODE_UPDATE", ({ layout_mode }) => {
      document.documentElement.classList.toggle("is-pip", layout_mode === PICTURE_IN_PICTURE);
    })
    .catch(() => console.warn("Discord sends no layout events, so the board keeps its full form"));
  return token;
}

/**
 * @template T
 * @param {number} milliseconds
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function within(milliseconds, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("No answer in time")), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
