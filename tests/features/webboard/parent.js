/** Discord's side of the Activity's frame: just enough of the protocol for the real SDK. */

const HANDSHAKE = 0;
const FRAME = 1;
const frame = document.querySelector("iframe");

window.commands = [];
window.tell = (payload) => frame.contentWindow.postMessage([FRAME, payload], "*");

addEventListener("message", async ({ data: [opcode, { cmd, args, evt, nonce }] }) => {
  if (opcode === HANDSHAKE) {
    const config = { api_endpoint: "//localhost/api", environment: "test" };
    return window.tell({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
  }
  window.commands.push(cmd);
  const data = await answerTo(cmd, args, evt);
  if (data) window.tell({ cmd, nonce, evt: null, data });
  else window.tell({ cmd, nonce, evt: "ERROR", data: { code: 5000, message: "Refused" } });
});

async function answerTo(command, args, event) {
  switch (command) {
    case "AUTHORIZE": {
      const code = await window.authorize();
      return code && { code };
    }
    case "AUTHENTICATE":
      return {
        access_token: args.access_token,
        // The bot must take no notice of who this says that the player is.
        user: { id: "1", username: "impostor", discriminator: "0", public_flags: 0 },
        scopes: ["identify"],
        expires: "2100-01-01T00:00:00Z",
        application: { id: "1001", name: "Word Ladder", description: "" },
      };
    case "SUBSCRIBE":
      return { evt: event };
    default:
      return null;
  }
}
