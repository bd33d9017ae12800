/** Follows one race. It shows each round's board while that can be played, and else the race. */

import { closeDialogs } from "../../../../webboard/web/page/scripts/dialog.js";
import { animate, element, fill, setText } from "../../../../webboard/web/page/scripts/dom.js";
import { confetti } from "../../../../webboard/web/page/scripts/finish/confetti.js";
import { Game } from "../../../../webboard/web/page/scripts/game.js";
import { Others } from "../../../../webboard/web/page/scripts/others.js";
import { PlayScreen } from "../../../../webboard/web/page/scripts/play/screen.js";
import { ApiError } from "../../../../webboard/web/page/scripts/server/api.js";
import { Live } from "../../../../webboard/web/page/scripts/server/live.js";
import { ignoreTapsForAMoment } from "../../../../webboard/web/page/scripts/taps.js";
import { learnSpellings, useLanguage } from "../../../../webboard/web/page/scripts/words.js";
import { Clock } from "./clock.js";
import { rivalChip } from "./racers.js";
import { RaceScreen } from "./screen.js";

/** @import { MatchListener } from "../../../../webboard/web/page/scripts/match.js" */
/** @import { Api } from "../../../../webboard/web/page/scripts/server/api.js" */
/** @import { View } from "../../../../webboard/web/page/scripts/types.js" */
/** @import { RaceNews, Racer, Rival } from "./types.js" */

export class Race {
  #announcer = element("p", { class: "unseen", role: "status" });
  #stage = element("div");
  #clock = new Clock((warning) => setText(this.#announcer, warning));
  #others = new Others(rivalChip);
  /** @type {RaceNews | null} */
  #news = null;
  /** @type {Game | null} */
  #game = null;
  /** @type {number | null} The game that has been asked for. */
  #gameId = null;
  /** @type {PlayScreen | RaceScreen | null} */
  #screen = null;
  /** @type {Game | string | null} The screen's game, or else its stage of the race. */
  #shown = null;
  #isDisconnected = false;
  #isBusy = false;
  #isClosed = false;
  #root;
  #api;
  #listener;
  #live;

  /**
   * @param {HTMLElement} root
   * @param {Api} api
   * @param {number} id
   * @param {MatchListener} listener
   */
  constructor(root, api, id, listener) {
    this.id = id;
    this.#root = root;
    this.#api = api;
    this.#listener = listener;
    this.#live = new Live(
      "races/live",
      { token: api.token, race: id },
      (/** @type {RaceNews} */ news) => this.#onNews(news),
      (error) => this.#onDisconnect(error),
    );
  }

  close() {
    this.#isClosed = true;
    this.#live.close();
    this.#clock.close();
    this.#screen?.close();
  }

  /** @param {RaceNews} news */
  #onNews(news) {
    if (news.rematch) return this.#listener.onRematch(news.rematch);
    const before = this.#news;
    this.#news = news;
    this.#clock.set(news.race, news.seconds_left ?? 0);
    document.title = [news.race?.title, "Word Ladder"].filter(Boolean).join(" · ");
    if (this.#isDisconnected && this.#screen instanceof RaceScreen) this.#screen.refuse("");
    this.#isDisconnected = false;
    if (news.game) {
      this.#others.show(rivalsIn(news));
      this.#follow(news.game);
    }
    this.#show();
    if (before) this.#celebrate(before, news);
    this.#listener.onLaunches(news.launches);
  }

  /** @param {{id: number, version: number}} playable */
  #follow({ id, version }) {
    if (id !== this.#gameId) this.#load(id);
    if (this.#game?.view.id !== id) return;
    // A round whose time ran out while the bot was away gets a fresh clock.
    if (!this.#game.view.play) this.#game.refresh();
    this.#game.catchUpWith(version);
  }

  /** @param {number} id */
  async #load(id) {
    this.#gameId = id;
    try {
      /** @type {View} */
      const view = await this.#api.callWithRetries(`games/${id}`);
      if (this.#isClosed || id !== this.#gameId) return;
      useLanguage(view.language);
      const isCurrent = () => game === this.#game && !this.#isClosed;
      /** @type {Game} */
      const game = new Game(this.#api, view, {
        onChange: () => isCurrent() && this.#show(),
        onRefusal: (why, word) => isCurrent() && this.#screen?.refuse(why, word),
        onAccessEnded: (error) => isCurrent() && this.#listener.onAccessEnded(error),
      });
      this.#game = game;
      this.#show();
      game.catchUpWith(this.#news?.game?.id === id ? this.#news.game.version : 0);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#gameId = null; // The next news asks again.
      if (!this.#isClosed) this.#onDisconnect(error);
    }
  }

  #show() {
    const [news, game] = [this.#news, this.#game];
    if (!news) return;
    if (news.game) {
      if (game?.view.id !== news.game.id) return; // It is on its way.
      if (game.view.play || this.#shown === game) return this.#showBoard(game);
    }
    const stage = `${news.race?.phase} ${news.race?.round}`;
    const screen =
      this.#screen instanceof RaceScreen && this.#shown === stage
        ? this.#screen
        : new RaceScreen(this.#clock.element, {
            onAction: (action) => this.#ask(`races/${this.id}/${action}`, {}),
            onChoice: (request) => this.#ask("games", request, this.#listener.onOtherGame),
          });
    screen.render(news);
    if (screen !== this.#screen) this.#changeTo(screen, stage);
  }

  /** @param {Game} game */
  #showBoard(game) {
    learnSpellings(game.view.spellings);
    if (this.#screen instanceof PlayScreen && this.#shown === game) return this.#screen.render();
    const bar = element("div", { class: "race-bar" }, this.#clock.element, this.#others.element);
    this.#changeTo(new PlayScreen(game, { element: bar }, () => {}), game);
  }

  /**
   * @param {PlayScreen | RaceScreen} screen
   * @param {Game | string} shown
   */
  #changeTo(screen, shown) {
    const before = this.#screen;
    before?.close();
    // The lesson may stay open from the lobby until the first round.
    if (before && [before, screen].some((each) => each instanceof PlayScreen)) closeDialogs();
    [this.#screen, this.#shown] = [screen, shown];
    if (!before) fill(this.#root, this.#stage, this.#announcer);
    fill(this.#stage, screen.element);
    screen.start();
    if (before instanceof PlayScreen) ignoreTapsForAMoment(screen.element);
  }

  /**
   * Marks each racer who has just finished, and throws confetti for the player and the podium.
   * @param {RaceNews} before
   * @param {RaceNews} news
   */
  #celebrate(before, news) {
    const known = finishersIn(before).map(({ number }) => number);
    const fresh = finishersIn(news).filter(({ number }) => !known.includes(number));
    for (const { number } of fresh) {
      const row = this.#stage.querySelector(`[data-racer="${number}"]`);
      if (row) animate(row, [{ scale: 1.2 }, { scale: 1 }], 500);
    }
    const lines = fresh.map(({ name, text }) => `${name}: ${text}`);
    if (lines.length) setText(this.#announcer, lines.join(". "));
    const isPodiumNew = news.race?.has_podium && !before.race?.has_podium;
    if (isPodiumNew || fresh.some(({ number }) => number === news.number)) {
      this.#stage.append(confetti());
    }
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {(answer: View) => void} [onAnswer]
   */
  async #ask(path, body, onAnswer) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      const answer = await this.#api.call(path, body);
      if (!this.#isClosed) onAnswer?.(answer);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#screen?.refuse(error.message);
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {ApiError} error */
  #onDisconnect(error) {
    if (error.endsAccess) return this.#listener.onAccessEnded(error);
    this.#listener.onLaunches(0);
    this.#isDisconnected = true;
    this.#others.showTrouble(error.message);
    if (this.#screen instanceof RaceScreen) this.#screen.refuse(error.message);
    const loading = document.getElementById("loading");
    if (loading) setText(loading, error.message);
  }
}

/** @param {RaceNews} news */
function rivalsIn({ race, number }) {
  return /** @type {Rival[]} */ (race?.racers.filter((racer) => racer.number !== number) ?? []);
}

/**
 * @param {RaceNews} news
 * @returns {Racer[]}
 */
function finishersIn({ race }) {
  return race?.racers.filter(({ status }) => status === "solved") ?? [];
}
