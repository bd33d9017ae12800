/** The screen of a game in play. It turns taps and keys into the game's actions. */

import { button, element } from "../dom.js";
import { header } from "../header.js";
import { icon } from "../icons.js";
import { ignoreTapsForAMoment } from "../taps.js";
import { pageLocales, text } from "../texts.js";
import { beginsWith, letters, spelledFor } from "../words.js";
import { askToGoBack } from "./back.js";
import { Entry } from "./entry.js";
import { Keyboard } from "./keyboard.js";
import { Ladder } from "./ladder.js";
import { showLesson } from "./lesson.js";
import { Status } from "./status.js";
import { Tools } from "./tools.js";
import { listenToTyping } from "./typing.js";

/** @import { Game } from "../game.js" */
/** @import { Play } from "../types.js" */
/** @import { Outcome } from "./entry.js" */
/** @import { Climb } from "./ladder.js" */

const REFUSED_WORD_SHOWN_FOR = 550;
const VERDICT_SHOWN_FOR = 2000;

export class PlayScreen {
  #entry = new Entry();
  #status = new Status();
  #closing = new AbortController();
  /** @type {string | null} */
  #problem = null;
  /** @type {string | null} */
  #refusedWord = null;
  /** @type {{word: string, place: number} | null} */
  #lastTapped = null;
  #problemStaysUntil = 0;
  #hintSuggested = "";
  #refusalTimer = 0;
  #newDayTimer = 0;
  #deadlineTimer = 0;
  #game;
  #ladder;
  #keyboard;
  #tools;

  /**
   * @param {Game} game
   * @param {{element: HTMLElement}} others The strip under the title.
   * @param {() => void} onMap
   */
  constructor(game, others, onMap) {
    const { view } = game;
    const play = /** @type {Play} */ (view.play);
    const entry = this.#entry;
    const handlers = {
      onLetter: (/** @type {string} */ letter) => this.#handle(() => entry.tap(letter, game.word)),
      onPaste: (/** @type {string} */ word) =>
        this.#handle(() => entry.paste(spelledFor(word, play.alphabet), game.word)),
      onArrow: (/** @type {number} */ direction) => this.#handle(() => this.#moveChoice(direction)),
      onUpOrDown: (/** @type {number} */ direction) => this.#ladder.focusRung(direction),
      isTyping: () => entry.typed.length > 0,
      onEnter: () => this.#handle(() => entry.submit(game.word)),
      onBackspace: () => this.#handle(() => entry.backspace()),
      onEscape: () => this.#handle(() => entry.clear()),
      onUndo: () => this.#undo(),
      onHint: () => this.#handle(() => this.#takeHint()),
      onGiveUp: () => this.#handle(() => game.giveUp()),
    };
    this.#game = game;
    this.#ladder = new Ladder(
      view,
      (place) => this.#handle(() => entry.choose(place)),
      (step) => this.#pressRung(step),
    );
    this.#keyboard = new Keyboard(play.alphabet, play.keyboard, handlers);
    this.#tools = new Tools(play, handlers, view.is_hunt ? onMap : null);
    const onLetter = (/** @type {string} */ typed) => {
      for (const letter of spelledFor(typed, play.alphabet)) this.#handle(() => this.#type(letter));
    };
    listenToTyping({ ...handlers, onLetter }, this.#closing.signal);
    if (play.closes_in !== null) {
      this.#deadlineTimer = setTimeout(() => game.refresh(), (play.closes_in + 1) * 1000);
    }
    if (play.day_ends_in !== null) this.#tellOfNewDay(play.day_ends_in, play.closes_in ?? 0);
    const help = button({ class: "help", "aria-label": text("how_to_play") }, showLesson);
    help.append(icon("help"));
    const controls = [this.#status.element, this.#tools.element, this.#keyboard.element];
    this.element = element(
      "div",
      { class: "play" },
      element(
        "div",
        { class: "top" },
        header(view, help),
        view.shows_other_players && others.element,
      ),
      this.#ladder.element,
      element("div", { class: "controls" }, ...controls),
    );
  }

  start() {
    this.render();
    this.element.querySelector("h1")?.focus();
  }

  render() {
    const game = this.#game;
    this.#suggestHintedTile();
    this.#ladder.render(this.#climb());
    this.#keyboard.hint(game.hint?.letter ?? null);
    this.#tools.render(game);
    this.#status.render(game, this.#entry, this.#problem);
  }

  /**
   * Shakes a refused word, then takes it away. Its tile is suggested, ready for another letter.
   * @param {string} why
   * @param {string} [word]
   */
  refuse(why, word) {
    const entry = this.#entry;
    this.#problem = why;
    this.#problemStaysUntil = word ? Date.now() + VERDICT_SHOWN_FOR : 0;
    if (word && !entry.typed.length && entry.place === null) {
      this.#refusedWord = word;
      if (this.#lastTapped?.word === word) entry.suggest(this.#lastTapped.place);
      clearTimeout(this.#refusalTimer);
      this.#refusalTimer = setTimeout(() => {
        this.#refusedWord = null;
        this.render();
      }, REFUSED_WORD_SHOWN_FOR);
    }
    this.render();
    this.#ladder.shake();
  }

  close() {
    this.#closing.abort();
    this.#ladder.close();
    clearTimeout(this.#refusalTimer);
    clearTimeout(this.#deadlineTimer);
    clearTimeout(this.#newDayTimer);
  }

  /**
   * Runs one input, and draws its outcome before the frame ends.
   * @param {() => Outcome | void} input
   */
  #handle(input) {
    if (this.#game.isEnding) return;
    this.#refusedWord = null;
    const { word, place, problem } = input() ?? {};
    if (word && place !== undefined) this.#lastTapped = { word, place };
    // A quick typist is into the next word when a verdict comes, and must have time to read it.
    if (word || Date.now() > this.#problemStaysUntil) this.#problem = null;
    if (word) this.#game.move(word);
    else if (problem) this.refuse(problem);
    else this.render();
  }

  /** @param {string} letter */
  #type(letter) {
    const outcome = this.#entry.type(letter, this.#game.word);
    // A stray Enter must not press whichever button had the focus.
    if (this.#entry.typed.length === 1) this.element.querySelector("h1")?.focus();
    return outcome;
  }

  #suggestHintedTile() {
    const { hint, word } = this.#game;
    const which = hint ? `${word} ${hint.text}` : "";
    if (hint && hint.position !== null && which !== this.#hintSuggested) {
      this.#entry.suggest(hint.position);
    }
    this.#hintSuggested = which;
  }

  /**
   * @param {number} dayEndsIn
   * @param {number} closesIn
   */
  #tellOfNewDay(dayEndsIn, closesIn) {
    const time = new Date(Date.now() + closesIn * 1000).toLocaleTimeString(pageLocales(), {
      timeStyle: "short",
    });
    this.#newDayTimer = setTimeout(() => {
      this.#status.reminder = text("last_hour", { time });
      this.render();
    }, dayEndsIn * 1000);
  }

  /** @param {number} direction */
  #moveChoice(direction) {
    const length = letters(this.#game.word).length;
    const step = this.#ladder.isReversed ? -direction : direction;
    const from = this.#entry.place ?? this.#entry.suggested ?? (step > 0 ? -1 : 0);
    const place = (from + step + length) % length;
    this.#entry.choose(place);
    this.#ladder.focus(place);
  }

  /** While a refused or half-typed word shows, that is the word which the player wants gone. */
  #undo() {
    const game = this.#game;
    const isDismissal = this.#refusedWord !== null || this.#entry.typed.length > 0;
    this.#refusedWord = this.#problem = null;
    this.#entry.clear();
    if (!isDismissal && game.canUndo) game.undo();
    this.render();
  }

  /**
   * While a word is half typed, the last rung is the word that the player stands on.
   * @param {number} step
   */
  #pressRung(step) {
    const { ladder, canUndo } = this.#game;
    if (step >= ladder.length - 1) this.#goBack(ladder, step);
    else if (canUndo) askToGoBack(ladder, step, () => this.#goBack(ladder, step));
  }

  /**
   * @param {string[]} seen The ladder that the player was asked about. No other word is undone.
   * @param {number} step
   */
  #goBack(seen, step) {
    const game = this.#game;
    if (!beginsWith(seen, game.ladder)) return this.refuse(text("moved_elsewhere"));
    this.#refusedWord = this.#problem = null;
    this.#entry.clear();
    game.undo(Math.max(0, game.ladder.length - 1 - step));
    this.element.querySelector("h1")?.focus();
    ignoreTapsForAMoment(this.#tools.element); // Undo may lie under the question's button.
  }

  #takeHint() {
    this.#problem = null;
    this.#entry.clear();
    this.#game.takeHint();
  }

  /** @returns {Climb} */
  #climb() {
    const { ladder, word, hint, isConfirmed } = this.#game;
    const { typed, place, suggested } = this.#entry;
    const untouched = { earlier: ladder, chosen: null, suggested: null, hinted: null };
    if (this.#refusedWord) {
      return { ...untouched, current: letters(this.#refusedWord), state: "refused" };
    }
    const draft = this.#entry.draft(word);
    if (draft) return { ...untouched, current: letters(draft), state: "typing", suggested };
    if (typed.length) return { ...untouched, current: typed, state: "typing" };
    return {
      earlier: ladder.slice(0, -1),
      current: letters(word),
      state: isConfirmed ? "confirmed" : "unconfirmed",
      chosen: place,
      suggested,
      hinted: hint?.position ?? null,
    };
  }
}
