/**
 * One game: what the server has confirmed, and the actions that it has yet to judge.
 * The page shows both at once, and the actions are sent one at a time until each is answered.
 */

import { afterNextPaint } from "./dom.js";
import { ApiError } from "./server/api.js";
import { text } from "./texts.js";
import { keepUnsent, unsent } from "./unsent.js";
import { beginsWith, capitals, isSameLadder } from "./words.js";

/** @import { Api } from "./server/api.js" */
/** @import { View } from "./types.js" */

/**
 * @typedef {object} Action
 * @property {"move" | "undo" | "hint" | "give-up"} kind
 * @property {string[]} before The ladder that the player saw.
 * @property {string[]} after
 * @property {string} [word]
 * @property {number} [id] It tells one tab's actions from another's in the browser's storage.
 * @property {number} [version] It is fixed at the first attempt, which makes a repeat harmless.
 * @property {number} [hints] How many the game had at that version.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(why: string, word?: string) => void} onRefusal
 * @property {(error: ApiError) => void} onAccessEnded
 */

export class Game {
  /** @type {string | null} Why the bot is not taking actions just now. */
  whyWaiting = null;
  /** @type {Action[]} */
  #queue;
  #isBusy = false;
  #newestVersion = 0;
  #needsRefresh = false;
  #api;
  #listener;

  /**
   * @param {Api} api
   * @param {View} view
   * @param {Listener} listener
   */
  constructor(api, view, listener) {
    this.view = view;
    this.#api = api;
    this.#listener = listener;
    this.#queue = unsent(view.id);
  }

  get ladder() {
    return this.#queue.at(-1)?.after ?? this.view.ladder;
  }

  get word() {
    return this.ladder[this.ladder.length - 1];
  }

  get isConfirmed() {
    return this.#queue.length === 0;
  }

  /** Whether the game ends if the server agrees. Only Undo is taken until it has. */
  get isEnding() {
    return this.word === this.view.target || this.isWaitingFor("give-up");
  }

  /** The hint belongs to the confirmed word, so it is hidden once the player has moved on. */
  get hint() {
    return isSameLadder(this.ladder, this.view.ladder) ? (this.view.play?.hint ?? null) : null;
  }

  get canUndo() {
    return this.ladder.length > 1 && !this.isWaitingFor("give-up");
  }

  get canHint() {
    const isUsedUp = this.hint !== null && !this.view.play?.can_hint;
    return !isUsedUp && !this.isEnding && !this.isWaitingFor("hint");
  }

  /** Sends whatever an earlier page left unsent. */
  resume() {
    this.#work();
  }

  /** @param {string} word */
  move(word) {
    this.#add({ kind: "move", word, before: this.ladder, after: [...this.ladder, word] });
  }

  /** @param {number} count */
  undo(count = 1) {
    const { ladder } = this;
    /** @type {Action[]} */
    const undos = Array.from({ length: count }, (_, done) => {
      const before = ladder.slice(0, ladder.length - done);
      return { kind: "undo", before, after: before.slice(0, -1) };
    });
    this.#add(...undos);
  }

  takeHint() {
    this.#add({ kind: "hint", before: this.ladder, after: this.ladder });
  }

  giveUp() {
    this.#add({ kind: "give-up", before: this.ladder, after: this.ladder });
  }

  /** @param {number} version */
  catchUpWith(version) {
    this.#newestVersion = version;
    this.#work();
  }

  refresh() {
    this.#needsRefresh = true;
    this.#work();
  }

  /** @param {Action["kind"]} kind */
  isWaitingFor(kind) {
    return this.#queue.some((action) => action.kind === kind);
  }

  /** @param {Action[]} actions */
  #add(...actions) {
    const added = actions.map((action) => ({ ...action, id: Math.random() }));
    this.#setQueue([...this.#queue, ...added]);
    this.#listener.onChange();
    afterNextPaint(() => this.#work()); // Starting a request would hold up the tap's frame.
  }

  /** @param {Action[]} queue */
  #setQueue(queue) {
    keepUnsent(this.view.id, this.#queue, queue);
    this.#queue = queue;
  }

  async #work() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      while (this.#queue.length || this.#needsRefresh || this.#newestVersion > this.view.version) {
        if (this.#queue.length) await this.#settle(this.#queue[0]);
        else await this.#fetch();
        this.#listener.onChange();
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The queue is kept when access ends, so that a new link can still send it.
      if (error.endsAccess) this.#listener.onAccessEnded(error);
      else this.#abandon(error.message);
    } finally {
      this.#isBusy = false;
    }
  }

  async #fetch() {
    this.#needsRefresh = false;
    this.#newestVersion = 0;
    this.view = await this.#request(`games/${this.view.id}`);
  }

  /** @param {Action} action */
  async #settle(action) {
    if (action.version === undefined) {
      if (!isSameLadder(this.view.ladder, action.before)) return this.#settleLate(action);
      action.version = this.view.version;
      action.hints = this.view.hints;
    }
    this.#setQueue(this.#queue);
    const body = { version: action.version, word: action.word };
    this.view = await this.#request(`games/${this.view.id}/${action.kind}`, body);
    if (this.view.finish) return this.#end();
    if (this.view.play?.refusal) return this.#refuse(this.view.play.refusal);
    if (!this.view.is_stale) return this.#setQueue(this.#queue.slice(1));
    if (this.#isStillWanted(action)) delete action.version;
    else this.#settleLate(action);
  }

  /**
   * Whether an action that came too late has yet to happen, on the ladder that the player saw.
   * @param {Action} action
   */
  #isStillWanted({ kind, before, version = 0, hints = 0 }) {
    if (!isSameLadder(this.view.ladder, before)) return false;
    const newHints = this.view.hints - hints;
    if (kind === "hint") return newHints === 0;
    // If more than hints has changed, the undo may have worked and the word been played again.
    if (kind === "undo") return this.view.version - version === newHints;
    return true;
  }

  /**
   * The game has moved on: by this same action, whose answer was lost, or by another.
   * @param {Action} action
   */
  #settleLate(action) {
    const { ladder } = this.view;
    const isApplied =
      action.kind === "move"
        ? beginsWith(ladder, action.after)
        : isSameLadder(ladder, action.after);
    if (isApplied && action.kind !== "give-up") this.#setQueue(this.#queue.slice(1));
    else this.#abandon(text("moved_elsewhere"));
  }

  /**
   * Drops the refused word and all that stands on it. Whatever follows its Undo still holds.
   * @param {string} why
   */
  #refuse(why) {
    const [refused, ...later] = this.#queue;
    const undone = later.findIndex(({ after }) => isSameLadder(after, refused.before));
    if (undone >= 0) return this.#setQueue(later.slice(undone + 1));
    const giveUp = later.filter(({ kind }) => kind === "give-up");
    const { before } = refused;
    this.#setQueue(giveUp.map((action) => ({ ...action, before, after: before })));
    this.#listener.onRefusal(withWords(why, "taken_back", later), refused.word);
  }

  /** The game is over, perhaps before the player's last words reached it. */
  #end() {
    const lost = this.#queue.filter(({ after }) => !beginsWith(this.view.ladder, after));
    this.#setQueue([]);
    this.#listener.onChange();
    const message = withWords("", "not_played", lost).trim();
    if (message) this.#listener.onRefusal(message);
  }

  /** @param {string} why */
  #abandon(why) {
    const dropped = this.#queue;
    this.#setQueue([]);
    this.#listener.onRefusal(withWords(why, "not_played", dropped));
  }

  /**
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<View>}
   */
  async #request(path, body) {
    try {
      return await this.#api.callWithRetries(path, body, (error) => {
        if (error.code === "unreachable") this.whyWaiting = text("offline");
        else
          this.whyWaiting = error.code === "too_fast" ? null : `${error.message} ${text("held")}`;
        this.#listener.onChange();
      });
    } finally {
      this.whyWaiting = null;
    }
  }
}

/**
 * Adds a sentence that names the words of dropped actions, if they have any.
 * @param {string} why
 * @param {string} textName
 * @param {Action[]} actions
 */
function withWords(why, textName, actions) {
  const words = actions.flatMap(({ word }) => (word ? [capitals(word)] : [])).join(", ");
  return words ? `${why} ${text(textName, { words })}` : why;
}
