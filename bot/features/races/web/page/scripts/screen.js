/** What a racer sees when they have no move to make: the lobby, a wait, standings or the podium. */

import { button, element, redraw, setText } from "../../../../webboard/web/page/scripts/dom.js";
import { choiceButton } from "../../../../webboard/web/page/scripts/finish/choice.js";
import { menuLink } from "../../../../webboard/web/page/scripts/header.js";
import { text } from "../../../../webboard/web/page/scripts/texts.js";
import { medal, podium, racerList } from "./racers.js";

/** @import { Choice } from "../../../../webboard/web/page/scripts/types.js" */
/** @import { RaceNews } from "./types.js" */

/**
 * @typedef {object} Handlers
 * @property {(action: "start" | "leave") => void} onAction
 * @property {(request: Choice["request"]) => void} onChoice
 */

export class RaceScreen {
  #title = element("h1", { class: "eyebrow" });
  #puzzle = element("p", { class: "race-puzzle" });
  #heading = element("h2", { tabindex: -1 });
  #problem = element("p", { class: "race-problem", role: "status" });
  #podium = element("div");
  #notes = element("div", { class: "race-notes" });
  #start = element("div");
  #racers = element("section", { class: "card" });
  #footer = element("div");
  #handlers;

  /**
   * @param {HTMLElement} clock
   * @param {Handlers} handlers
   */
  constructor(clock, handlers) {
    this.#handlers = handlers;
    this.element = element(
      "div",
      { class: "column race" },
      element("header", {}, this.#title, this.#puzzle, menuLink()),
      element("div", { class: "verdict" }, this.#heading),
      this.#problem,
      clock,
      this.#podium,
      this.#notes,
      this.#start,
      this.#racers,
      this.#footer,
    );
  }

  start() {
    scrollTo(0, 0);
    this.#heading.focus({ preventScroll: true });
  }

  /** @param {RaceNews} news */
  render({ race, heading, place, notes, number, start, leave, next }) {
    const { onAction, onChoice } = this.#handlers;
    const { puzzle, answer, racers = [], list_title } = race ?? {};
    this.element.dataset.stage = race?.phase === "break" && !race.round ? "countdown" : race?.phase;
    setText(this.#title, race?.title ?? "Word Ladder");
    redraw(this.#heading, [place, heading], () => [place ? medal(place) : null, " ", heading]);
    redraw(this.#puzzle, puzzle, () => [
      puzzle && element("bdi", { translate: "no" }, puzzle.ends),
      puzzle && " ",
      puzzle && element("span", { class: "par" }, text("par", { par: puzzle.par })),
    ]);
    const winners = race?.has_podium && racers;
    redraw(this.#podium, winners, () => [winners && podium(winners)]);
    redraw(this.#notes, [notes, answer], () => [
      answer && element("p", { class: "best", translate: "no" }, text("best", { ladder: answer })),
      ...notes.map((note) => element("p", {}, note)),
    ]);
    redraw(this.#start, start, () => [
      start && button({ class: "button is-primary" }, () => onAction("start"), start),
    ]);
    redraw(this.#racers, [racers, number], () =>
      racers.length ? [element("h3", {}, list_title), racerList(racers, number)] : [],
    );
    const choices = () => next.map((each) => choiceButton(each, () => onChoice(each.request)));
    redraw(this.#footer, [leave, next], () => [
      leave && button({ class: "button" }, () => onAction("leave"), leave),
      next.length > 0 && element("h3", {}, text("play_next")),
      next.length > 0 && element("div", { class: "choices" }, ...choices()),
    ]);
  }

  /** @param {string} why */
  refuse(why) {
    setText(this.#problem, why);
  }

  close() {}
}
