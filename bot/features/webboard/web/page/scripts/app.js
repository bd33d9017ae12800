/** Opens games, matches and the home's pages, and shows the screen that suits the current one. */

import { closeDialogs } from "./dialog.js";
import { button, fill } from "./dom.js";
import { confetti } from "./finish/confetti.js";
import { showHuntMap } from "./finish/hunt.js";
import { FinishScreen } from "./finish/screen.js";
import { Game } from "./game.js";
import { homeLink } from "./header.js";
import { drawPage } from "./home/pages.js";
import { MatchScreen } from "./match.js";
import { showNotice, showWaiting } from "./notice.js";
import { Others } from "./others.js";
import { showLesson } from "./play/lesson.js";
import { PlayScreen } from "./play/screen.js";
import { ApiError } from "./server/api.js";
import { rememberPlace } from "./server/link.js";
import { Live } from "./server/live.js";
import { ignoreTapsForAMoment } from "./taps.js";
import { changeLanguage, pageLanguage, text } from "./texts.js";
import { learnSpellings, spelledOut, useLanguage } from "./words.js";

/** @import { Match } from "./match.js" */
/** @import { Api } from "./server/api.js" */
/** @import { Place } from "./server/link.js" */
/** @import { News, View } from "./types.js" */

export class App {
  /** @type {Game | null} */
  #game = null;
  /** @type {PlayScreen | FinishScreen | null} */
  #screen = null;
  /** @type {Live<News> | null} */
  #live = null;
  /** @type {Match | null} */
  #match = null;
  #others = new Others();
  #launches = 0;
  #visits = 0;
  #root;
  #api;
  #isActivity;
  #onSessionOver;

  /**
   * @param {HTMLElement} root
   * @param {Api} api
   * @param {boolean} isActivity
   * @param {(why: string) => void} onSessionOver
   */
  constructor(root, api, isActivity, onSessionOver) {
    this.#onSessionOver = onSessionOver;
    this.#root = root;
    this.#api = api;
    this.#isActivity = isActivity;
  }

  /**
   * Opens that place. Given none, it opens what the player most likely wants.
   * @param {Place} place
   * @param {boolean} mayBeLaunched Whether what the player launched from chat comes first.
   */
  async visit(place, mayBeLaunched = this.#isActivity) {
    const { game, match, page } = place;
    const number = ++this.#visits;
    const isLatest = () => number === this.#visits;
    try {
      const wanted = page ? { is_page: true } : { game, match, is_activity: mayBeLaunched };
      const body = { ...wanted, language: pageLanguage() };
      const visit = await this.#api.callWithRetries("visit", body, (error) => {
        if (isLatest()) this.#showWaiting(error);
      });
      if (!isLatest()) return;
      if (visit.texts) changeLanguage(visit.language, visit.texts);
      if (page) return await this.#openPage(page, isLatest);
      if (visit.match) this.#openMatch(visit.match);
      else if (visit.game.id !== this.#game?.view.id) this.#open(visit.game);
      if (visit.is_first && (visit.match || visit.game.play)) showLesson();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isLatest()) this.#stop(error, () => this.visit(place, mayBeLaunched));
    }
  }

  /** @param {ApiError} error */
  #showWaiting(error) {
    if (document.getElementById("loading")) return showWaiting(error);
    this.#leave();
    showNotice(this.#root, "Word Ladder", "");
    showWaiting(error);
  }

  /**
   * @param {string} name
   * @param {() => boolean} isLatest
   */
  async #openPage(name, isLatest) {
    const page = await drawPage(name, {
      api: this.#api,
      isActivity: this.#isActivity,
      onOpen: (view) => isLatest() && this.#open(view),
      onAccessEnded: (error) => this.#stop(error),
    });
    if (!isLatest()) return;
    this.#leave();
    closeDialogs();
    fill(this.#root, page);
    scrollTo(0, 0);
    page.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {number} match */
  #openMatch(match) {
    if (match === this.#match?.id) return;
    this.#leave();
    closeDialogs();
    this.#match = new MatchScreen(this.#root, this.#api, match, {
      onLaunches: (launches) => this.#followLaunch(launches, { match }),
      onRematch: (rematch) => this.#openMatch(rematch),
      onOtherGame: (view) => this.#open(view),
      onAccessEnded: (error) => this.#stop(error),
    });
    rememberPlace({ match });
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
    this.#live = new Live(
      "live",
      { token: this.#api.token, game: view.id },
      (/** @type {News} */ news) => this.#onNews(game, news),
      (error) => this.#onDisconnect(error),
    );
    rememberPlace({ game: view.id });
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
  #onNews(game, news) {
    const { play, is_voided, is_shared } = game.view;
    const isSameResult = news.is_voided === is_voided && news.is_shared === is_shared;
    if (news.is_playable !== Boolean(play) || !isSameResult) game.refresh();
    game.catchUpWith(news.version);
    this.#others.show(news.others);
    if (this.#screen instanceof FinishScreen) this.#screen.onOthers(news.others);
    this.#followLaunch(news.launches, { game: game.view.id });
  }

  /**
   * Pressing Play while the Activity is open only brings it forward, so it changes game itself.
   * @param {number} launches How many there have been since the socket opened.
   * @param {Place} place Where the page is now.
   */
  #followLaunch(launches, place) {
    if (this.#isActivity && launches > this.#launches) this.visit(place);
    this.#launches = launches;
  }

  /** @param {Game} game */
  async #showHuntMap(game) {
    try {
      const map = await this.#api.call(`games/${game.view.id}/map`);
      showHuntMap(map, () => this.visit({ game: map.result_game }, false));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#screen?.refuse(error.message);
    }
  }

  /** @param {ApiError} error */
  #onDisconnect(error) {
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
    if (error.code === "session_over") return this.#onSessionOver(error.message);
    const advice = text(this.#isActivity ? "relaunch" : "get_link");
    const again =
      retry && !error.endsAccess
        ? button({ class: "button is-primary" }, retry, text("try_again"))
        : undefined;
    showNotice(this.#root, error.message, advice, again, homeLink());
  }

  #leave() {
    this.#live?.close();
    this.#screen?.close();
    this.#match?.close();
    this.#game = this.#screen = this.#live = this.#match = null;
    this.#launches = 0;
  }
}
