/** A month of dailies, each marked by how the player did. A press plays one. */

import { button, element, setEnabled } from "../dom.js";
import { icon } from "../icons.js";
import { addressFields } from "../server/link.js";
import { text } from "../texts.js";
import { innerPage, openGame, pager } from "./parts.js";

/** @import { Context, Day, Month } from "./types.js" */

/** @type {Record<string, Parameters<typeof icon>[0]>} So that colour is never the only mark. */
const MARKS = { "at-par": "trophy", solved: "tick", "gave-up": "flag", "solved-later": "undo" };

/** @param {Context} context */
export async function calendarPage(context) {
  /** @type {{month: Month | null}} */
  const { month } = await context.api.call("calendar", { month: addressFields().get("month") });
  if (!month) return innerPage(text("calendar"), element("p", {}, text("no_dailies")));

  const hidden = { "aria-hidden": "true" };
  const weekdays = month.weekdays.map((name) => element("b", hidden, name));
  const days = Array.from({ length: month.length }, (_, index) => {
    const day = month.days.find((each) => each.day === index + 1);
    return day ? dayButton(context, day) : element("span", hidden, String(index + 1));
  });
  days[0].style.gridColumnStart = String(month.first_weekday + 1);
  const key = month.key.map(({ outcome, label }) =>
    element(
      "li",
      {},
      element("i", { class: "day", "data-outcome": outcome }, mark(outcome)),
      label,
    ),
  );
  const addressOf = (/** @type {string | null} */ date) => date && `#page=calendar&month=${date}`;
  return innerPage(
    text("calendar"),
    pager(month.title, addressOf(month.earlier), addressOf(month.later)),
    element("div", { class: "calendar" }, ...weekdays, ...days),
    element("ul", { class: "calendar-key" }, ...key),
  );
}

/**
 * @param {Context} context
 * @param {Day} day
 */
function dayButton(context, { day, label, outcome, is_today, request }) {
  const attributes = { class: "day", "data-outcome": outcome, "aria-label": label };
  const play = () => request && openGame(context, request);
  const node = button(attributes, play, String(day), mark(outcome));
  if (is_today) node.setAttribute("aria-current", "date");
  setEnabled(node, request !== null);
  return node;
}

/** @param {string} outcome */
function mark(outcome) {
  return outcome in MARKS && icon(MARKS[outcome]);
}
