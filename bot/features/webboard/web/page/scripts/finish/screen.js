/** The screen of a game that is over: the result, the review, the map and what to play next. */

import { button, element, fill, redraw, setText } from "../dom.js";
import { header } from "../header.js";
import { ApiError } from "../server/api.js";
import { text } from "../texts.js";
import { choiceButton } from "./choice.js";
import { crowdParts } from "./crowd.js";
import { huntButtons } from "./hunt.js";
import { routeMap, scrollToRoute } from "./map.js";
import { askForPair } from "./pair.js";
import { review, steps } from "./review.js";
import { clockFace, figure, standings } from "./scores.js";
import { ShareButtons } from "./share.js";

/** @import { Game } from "../game.js" */
/** @import { Others } from "../others.js" */
/** @import { Api } from "../server/api.js" */
/** @import { Choice, Climber, Finish, RouteMap, View } from "../types.js" */

const TIME_BETWEEN_REFRESHES = 2000;

export class FinishScreen {
  #heading = element("h2", { tabindex: -1, "aria-live": "polite" });
  #figures = element("ul", { class: "figures" });
  #notes = element("div", { role: "status" });
  #crowd = element("section", { class: "card crowd" });
  #map = element("section", { class: "card map-card" });
  #scores = element("div", { class: "scores" });
  #choices = element("div", { class: "choices" });
  #clock = document.createTextNode("");
  #message = element("p", { role: "status" });
  /** @type {string | null} */
  #finishers = null;
  #nextPuzzleAt = 0;
  #isOpening = false;
  #clockTimer = 0;
  #refreshTimer = 0;
  #game;
  #api;
  #onOpen;
  #sharing;

  /**
   * @param {Game} game
   * @param {Api} api
   * @param {Others} others
   * @param {(view: View) => void} onOpen
   */
  constructor(game, api, others, onOpen) {
    this.#game = game;
    this.#api = api;
    this.#onOpen = onOpen;
    const { view } = game;
    const finish = this.#finish;
    const summary = finish.summary && element("p", {}, finish.summary);
    const next = element("section", {}, element("h3", {}, text("play_next")), this.#choices);
    const body = element(
      "div",
      { class: "finish-body" },
      element("div", { class: "top" }, header(view), view.shows_other_players && others.element),
      element("div", { class: "verdict" }, this.#heading, summary, this.#figures, this.#notes),
      review(view, finish),
      this.#crowd,
      finish.status !== "closed" && this.#map,
      this.#scores,
      next,
    );
    this.#sharing = new ShareButtons(game, api, (said) => (this.#message.textContent = said));
    const footer = element("footer", {}, this.#message, this.#sharing.element);
    this.element = element("div", { class: "finish", "data-status": finish.status }, body, footer);
  }

  start() {
    this.render();
    scrollTo(0, 0);
    this.#heading.focus({ preventScroll: true });
    this.#clockTimer = setInterval(() => this.#tick(), 1000);
    if (this.#finish.status !== "closed") this.#loadMap();
  }

  /** Draws the parts that can change after the finish. */
  render() {
    const finish = this.#finish;
    setText(this.#heading, finish.heading);
    this.#heading.classList.toggle("is-a-win", finish.is_a_win);
    this.#sharing.render();
    const { notes, next, crowd } = finish;
    redraw(this.#notes, notes, () => notes.map((note) => element("p", { class: "note" }, note)));
    redraw(this.#choices, next, () => next.map((choice) => this.#choice(choice)));
    redraw(this.#crowd, crowd, () => (crowd ? crowdParts(crowd, this.#game.view.ladder) : []));
    const figures = finish.figures.map(({ value, label }) => figure(String(value), label));
    this.#nextPuzzleAt = finish.next_puzzle_in ? Date.now() + finish.next_puzzle_in * 1000 : 0;
    if (this.#nextPuzzleAt) figures.push(figure(this.#clock, text("next_puzzle")));
    const ladders = finish.ladders.map(({ title, words }) =>
      element(
        "section",
        { class: "card" },
        element("h3", {}, title),
        steps(words, this.#game.view.target),
      ),
    );
    fill(this.#figures, ...figures);
    fill(this.#scores, ...finish.tables.map(standings), ...ladders);
    this.#tick();
  }

  /**
   * Another's finish can change the standings or the result.
   * @param {Climber[]} others
   */
  onOthers(others) {
    const finishers = JSON.stringify(others.filter(({ status }) => status !== "playing"));
    if (finishers === this.#finishers) return;
    this.#finishers = finishers;
    this.#refreshTimer ||= setTimeout(() => {
      this.#refreshTimer = 0;
      this.#game.refresh();
    }, TIME_BETWEEN_REFRESHES * Math.random());
  }

  /** @param {string} why */
  refuse(why) {
    this.#message.textContent = why;
  }

  close() {
    clearInterval(this.#clockTimer);
    clearTimeout(this.#refreshTimer);
  }

  get #finish() {
    return /** @type {Finish} */ (this.#game.view.finish);
  }

  #tick() {
    if (!this.#nextPuzzleAt) return;
    const seconds = Math.max(0, Math.ceil((this.#nextPuzzleAt - Date.now()) / 1000));
    setText(this.#clock, clockFace(seconds));
    if (seconds > 0) return;
    this.#nextPuzzleAt = 0;
    this.#game.refresh();
  }

  /** @param {boolean} endsTheHunt */
  async #loadMap(endsTheHunt = false) {
    const { id, ladder } = this.#game.view;
    const path = endsTheHunt ? "end-hunt" : "map";
    const body = endsTheHunt ? {} : undefined;
    fill(this.#map, element("p", {}, text("drawing_map")));
    try {
      const onFailure = (/** @type {ApiError} */ error) =>
        fill(this.#map, element("p", {}, error.whileRetrying));
      /** @type {RouteMap} */
      const map = await this.#api.callWithRetries(`games/${id}/${path}`, body, onFailure);
      const picture = routeMap(map, map.found.length ? map.found : [ladder]);
      const rule = map.can_hunt ? `${map.bonus_line} ${text("hunt_rule")}` : text("own_route");
      const key = element("p", {}, rule);
      if (Object.keys(map.traffic).length) key.append(" ", text("traffic"));
      if (endsTheHunt) this.#game.refresh(); // The crowd's hidden words are revealed too.
      const onHunt = () => this.#open({ mode: "hunt", game: id });
      const buttons = map.can_hunt && huntButtons(onHunt, () => this.#loadMap(true));
      fill(this.#map, element("h3", {}, map.title), picture, key, buttons);
      scrollToRoute(picture);
      if (picture.scrollWidth > picture.clientWidth) key.append(" ", text("wide_map"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const again = button(
        { class: "button" },
        () => this.#loadMap(endsTheHunt),
        text("try_again"),
      );
      fill(this.#map, element("p", {}, error.message), error.code === "busy" && again);
    }
  }

  /** @param {Choice} choice */
  #choice(choice) {
    const { request } = choice;
    const open = () =>
      request.mode === "pair" ? askForPair(this.#api, this.#onOpen) : this.#open(request);
    return choiceButton(choice, open);
  }

  /** @param {object} request */
  async #open(request) {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      this.#onOpen(await this.#api.call("games", request));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.refuse(error.message);
    } finally {
      this.#isOpening = false;
    }
  }
}
