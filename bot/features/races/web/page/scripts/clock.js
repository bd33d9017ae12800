/** A race's countdown. It runs on the server's seconds left, so the phone's time does not matter. */

import { animate, element, setText } from "../../../../webboard/web/page/scripts/dom.js";

/** @import { RaceView } from "./types.js" */

const TIME_BETWEEN_TICKS = 100;
const LAST_SECONDS = 10;
// The server counts whole seconds, so each reading may be up to a second late, plus its journey.
const LARGEST_ERROR = 2000;

export class Clock {
  #label = element("span", { class: "clock-label" });
  #face = element("b");
  element = element("p", { class: "clock", role: "timer" }, this.#label, " ", this.#face);
  #timer = setInterval(() => this.#tick(), TIME_BETWEEN_TICKS);
  /** @type {RaceView | null} */
  #race = null;
  #endsAt = 0;
  #onLastSeconds;

  /** @param {(warning: string) => void} onLastSeconds */
  constructor(onLastSeconds) {
    this.#onLastSeconds = onLastSeconds;
  }

  /**
   * @param {RaceView | null} race
   * @param {number} secondsLeft
   */
  set(race, secondsLeft) {
    const endsAt = performance.now() + secondsLeft * 1000;
    const isSamePhase = race?.phase === this.#race?.phase && race?.round === this.#race?.round;
    const isSameDeadline = isSamePhase && endsAt - this.#endsAt < LARGEST_ERROR;
    this.#endsAt = isSameDeadline ? Math.min(this.#endsAt, endsAt) : endsAt;
    this.#race = race;
    this.element.hidden = !race?.clock;
    this.element.dataset.phase = race?.phase;
    setText(this.#label, race?.clock ?? "");
    this.#tick();
  }

  close() {
    clearInterval(this.#timer);
  }

  #tick() {
    if (!this.#race?.clock) return;
    const seconds = Math.max(0, Math.ceil((this.#endsAt - performance.now()) / 1000));
    const isRound = this.#race.phase === "round";
    const face = isRound ? minutesAndSeconds(seconds) : String(seconds);
    if (face === this.#face.textContent) return;
    setText(this.#face, face);
    const isLate = isRound && seconds <= LAST_SECONDS;
    this.element.classList.toggle("is-late", isLate);
    this.element.style.setProperty("--left", String(seconds / this.#race.seconds));
    if (isLate || !isRound) animate(this.#face, [{ scale: 1.25 }, { scale: 1 }], 300);
    if (isRound && seconds === LAST_SECONDS) this.#onLastSeconds(`${this.#race.clock} ${face}`);
  }
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
