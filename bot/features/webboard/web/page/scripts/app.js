/** Opens games, and shows the screen that suits the current one. */

import { closeDialogs } from "./dialog.js";
import { button, fill, setText } from "./dom.js";
import { confetti } from "./finish/confetti.js";
import { showHuntMap } from "./finish/hunt.js";
import { FinishScreen } from "./finish/screen.js";
import { Game } from "./game.js";
import { showNotice } from "./notice.js";
import { Others } from "./others.js";
import { showLesson } from "./play/lesson.js";
import { PlayScreen } from "./play/screen.js";
import { ApiError } from "./server/api.js";
import { rememberGame } from "./server/link.js";
import { Live } from "./server/live.js";
import { ignoreTapsForAMoment } from "./taps.js";
import { changeLanguage, pageLanguage, text } from "./texts.js";
import { learnSpellings, spelledOut, useLanguage } from "./words.js";

/** @import { Api } from "./server/api.js" */
/** @import { News, View } from "./types.js" */

export class App {
  /** @type {Game | null} */
  #game = null;
  /** @type {PlayScreen | FinishScreen | null} */
  #screen = null;
  /** @type {Live | null} */
  #live = null;
  #others = new Others();
  #launches = 0;
  #root;
  #api;
  #isActivity;

  /**
   * @param {HTMLElement} root
   * @param {Api} api
   * @param {boolean} isActivity
   */
  constructor(root, api, isActivity) {
    this.#root = root;
    this.#api = api;
    this.#isActivity = isActivity;
  }

  /**
   * Opens that game, or with null the one that the player most likely wants.
   * @param {number | null} game
   */
  async visit(game) {
    try {
      const wanted = { game, is_activity: this.#isActivity, language: pageLanguage() };
      const visit = await this.#api.callWithRetries("visit", wanted, () => {
        const loading = document.getElementById("loading");
        if (loading) setText(loading, text("waiting"));
      });
      if (visit.texts) changeLanguage(visit.language, visit.texts);
      if (visit.game.id !== this.#game?.view.id) this.#open(visit.game);
      if (visit.is_first && visit.game.play) showLesson();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#stop(error, () => this.visit(game));
    }
  }

  /** @param {View} view */
  #open(view) {
    this.#leave();
    useLanguage(view.language);
    learnSpellings(view.spellings);
    const game = new Game(this.#api, view, {
      onChange: () => game === this.#game && this.#show(game),
      onRefusal: (why, word) => game === this.#game && this.#screen?.refuse(why, word),
      onAccessEnded: (error) => game === this.#game && this.#stop(error),
    });
    this.#game = game;
    this.#others = new Others();
    this.#launches = 0;
    this.#live = new Live(
      this.#api.token,
      view.id,
      (news) => this.#hear(game, news),
      (error) => this.#loseTouch(error),
    );
    if (!this.#isActivity) rememberGame(view.id, this.#api.token);
    document.title = `${spelledOut([view.ladder[0], view.target])} · Word Ladder`;
    this.#show(game);
    game.resume();
  }

  /** @param {Game} game */
  #show(game) {
    learnSpellings(game.view.spellings);
    const kind = game.view.finish ? FinishScreen : PlayScreen;
    if (this.#screen instanceof kind) return this.#screen.render();
    const hasJustEnded = this.#screen !== null;
    const isJustSolved = hasJustEnded && Boolean(game.view.finish?.is_a_win);
    this.#screen?.close();
    closeDialogs();
    this.#screen = game.view.finish
      ? new FinishScreen(game, this.#api, this.#others, (view) => this.#open(view))
      : new PlayScreen(game, this.#others, () => this.#showHuntMap(game));
    fill(this.#root, this.#screen.element, isJustSolved && confetti());
    this.#screen.start();
    if (hasJustEnded) ignoreTapsForAMoment(this.#screen.element);
  }

  /**
   * @param {Game} game
   * @param {News} news
   */
  #hear(game, news) {
    const { play, is_voided, is_shared } = game.view;
    const isSameResult = news.is_voided === is_voided && news.is_shared === is_shared;
    if (news.is_playable !== Boolean(play) || !isSameResult) game.refresh();
    game.catchUpWith(news.version);
    this.#others.show(news.others);
    if (this.#screen instanceof FinishScreen) this.#screen.hear(news.others);
    // Pressing Play while the Activity is open only brings it forward, so it changes game itself.
    if (this.#isActivity && news.launches > this.#launches) this.visit(game.view.id);
    this.#launches = news.launches;
  }

  /** @param {Game} game */
  async #showHuntMap(game) {
    try {
      const map = await this.#api.call(`games/${game.view.id}/map`);
      showHuntMap(map, () => this.visit(map.result_game));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#screen?.refuse(error.message);
    }
  }

  /** @param {ApiError} error */
  #loseTouch(error) {
    this.#launches = 0;
    if (error.endsAccess) this.#stop(error);
    else this.#others.showTrouble(error.message);
  }

  /**
   * @param {ApiError} error
   * @param {() => void} [retry]
   */
  #stop(error, retry) {
    this.#leave();
    const advice = text(this.#isActivity ? "relaunch" : "get_link");
    const isSignedOut = this.#isActivity && error.code === "session_over";
    const again =
      retry && !error.endsAccess
        ? button({ class: "button is-primary" }, retry, text("try_again"))
        : undefined;
    showNotice(this.#root, isSignedOut ? text("signed_out") : error.message, advice, again);
  }

  #leave() {
    this.#live?.close();
    this.#screen?.close();
    this.#game = this.#screen = this.#live = null;
  }
}
