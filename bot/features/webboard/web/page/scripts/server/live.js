/** The WebSocket that brings news of one game. It reconnects until it is closed. */

import { text } from "../texts.js";
import { ApiError, backOff } from "./api.js";

/** @import { News } from "../types.js" */

// The server speaks every 30 seconds, so a longer silence means a dead line.
const LONGEST_SILENCE = 45_000;

export class Live {
  #isClosed = false;
  #hangUp = () => {};

  /**
   * @param {string} token
   * @param {number} game
   * @param {(news: News) => void} onNews
   * @param {(error: ApiError) => void} onLost
   */
  constructor(token, game, onNews, onLost) {
    this.#stayConnected(JSON.stringify({ token, game }), onNews, onLost);
  }

  close() {
    this.#isClosed = true;
    this.#hangUp();
  }

  /**
   * @param {string} hello
   * @param {(news: News) => void} onNews
   * @param {(error: ApiError) => void} onLost
   */
  async #stayConnected(hello, onNews, onLost) {
    let failures = 0;
    while (!this.#isClosed) {
      const error = await this.#listen(hello, (news) => {
        failures = 0;
        onNews(news);
      });
      if (this.#isClosed) return;
      onLost(error);
      await backOff(failures++);
    }
  }

  /**
   * Holds one connection, and returns why it ended.
   * @param {string} hello
   * @param {(news: News) => void} onNews
   * @returns {Promise<ApiError>}
   */
  #listen(hello, onNews) {
    const url = new URL("api/live", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    return new Promise((resolve) => {
      const drop = () => end(new ApiError("unreachable", text("reconnecting"), true));
      let silence = setTimeout(drop, LONGEST_SILENCE);
      /** @param {ApiError} error */
      function end(error) {
        clearTimeout(silence);
        removeEventListener("offline", drop);
        socket.onmessage = null;
        socket.close();
        resolve(error);
      }
      this.#hangUp = socket.onclose = drop;
      addEventListener("offline", drop);
      socket.onopen = () => socket.send(hello);
      socket.onmessage = ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(drop, LONGEST_SILENCE);
        const message = JSON.parse(data);
        if (message.error) end(new ApiError(message.error.code, message.error.message));
        else onNews(message);
      };
    });
  }
}
