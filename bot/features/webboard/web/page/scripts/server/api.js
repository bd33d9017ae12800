/** Requests to the bot. */

import { pageLanguage, text } from "../texts.js";

const TIME_LIMIT = 15_000;
const FIRST_WAIT = 400;
const LONGEST_WAIT = 5000;
const RETRIES_WHEN_CROWDED = 3;

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message It is fit to show.
   * @param {boolean} [isTemporary] Whether the same request may work later.
   * @param {number} [retryAfter] The seconds that the bot asks the page to wait first.
   */
  constructor(code, message, isTemporary = false, retryAfter = 0) {
    super(message);
    this.code = code;
    this.isTemporary = isTemporary;
    this.retryAfter = retryAfter;
  }

  /** What to show while the request is being repeated. */
  get whileRetrying() {
    if (!navigator.onLine) return text("no_network");
    if (this.code === "crowded") return `${this.message} ${text("your_turn_soon")}`;
    return this.code === "unavailable" ? this.message : text("waiting");
  }

  /** Whether this page's token will never open the game again. */
  get endsAccess() {
    return ["session_over", "no_such_game", "game_erased"].includes(this.code);
  }
}

export class Api {
  /** @param {string} token */
  constructor(token = "") {
    this.token = token;
  }

  /**
   * Makes a request that may not be safe to repeat. With a body it is a POST.
   * It is repeated only if the bot was too crowded to begin it.
   * @param {string} path
   * @param {object} [body]
   */
  async call(path, body) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#attempt(path, body);
      } catch (error) {
        const isCrowded = error instanceof ApiError && error.code === "crowded";
        if (!isCrowded || failures === RETRIES_WHEN_CROWDED) throw error;
        await backOff(failures, error.retryAfter);
      }
    }
  }

  /**
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async #attempt(path, body) {
    let response, answer;
    // iOS 15 has no ready-made signal for a time limit.
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), TIME_LIMIT);
    try {
      response = await fetch(`api/${path}`, {
        method: body ? "POST" : "GET",
        headers: {
          Authorization: `Bearer ${this.token}`,
          "Accept-Language": pageLanguage(),
          "Content-Type": "application/json",
        },
        body: JSON.stringify(body),
        signal: request.signal,
      });
      answer = await response.json();
    } catch {
      // A proxy's error page is not JSON, so it ends here too.
      throw new ApiError("unreachable", text("unreachable"), true);
    } finally {
      clearTimeout(timer);
    }
    if (response.ok) return answer;
    if (!answer?.error?.code) throw new ApiError("unreachable", text("unreachable"), true);
    throw new ApiError(
      answer.error.code,
      answer.error.message,
      [429, 503].includes(response.status),
      Number(response.headers.get("Retry-After")) || 0,
    );
  }

  /**
   * Repeats the request until the bot answers it, so it must be safe to repeat.
   * @param {string} path
   * @param {object} [body]
   * @param {(error: ApiError) => void} [onFailure]
   */
  async callWithRetries(path, body, onFailure) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#attempt(path, body);
      } catch (error) {
        if (!(error instanceof ApiError && error.isTemporary)) throw error;
        onFailure?.(error);
        await backOff(failures, error.retryAfter);
      }
    }
  }
}

/**
 * Waits longer after each failure, but ends as soon as the network is back.
 * @param {number} failures
 * @param {number} [retryAfter] Seconds to add to the wait.
 * @returns {Promise<void>}
 */
export function backOff(failures, retryAfter = 0) {
  // The wait varies, so that every board does not come back at once after a restart.
  const wait = Math.min(FIRST_WAIT * 2 ** failures, LONGEST_WAIT) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const timer = setTimeout(finish, retryAfter * 1000 + wait);
    addEventListener("online", finish);
    function finish() {
      clearTimeout(timer);
      removeEventListener("online", finish);
      resolve();
    }
  });
}
