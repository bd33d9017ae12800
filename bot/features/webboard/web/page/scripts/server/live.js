/** The WebSocket that brings news of a game or a match. It reconnects until it is closed. */

import { text } from "../texts.js";
import { ApiError, backOff } from "./api.js";

// The server sends news every 30 seconds, so a longer silence means that the connection is lost.
const LONGEST_SILENCE = 45_000;

/** @template News */
export class Live {
  #isClosed = false;
  #disconnect = () => {};
  #path;

  /**
   * @param {string} path
   * @param {object} hello The token, and what to watch.
   * @param {(news: News) => void} onNews
   * @param {(error: ApiError) => void} onLost
   */
  constructor(path, hello, onNews, onLost) {
    this.#path = path;
    this.#stayConnected(JSON.stringify(hello), onNews, onLost);
  }

  close() {
    this.#isClosed = true;
    this.#disconnect();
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
    const url = new URL(`api/${this.#path}`, location.href);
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
      this.#disconnect = socket.onclose = drop;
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
