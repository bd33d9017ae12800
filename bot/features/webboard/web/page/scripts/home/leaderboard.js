import { element } from "../dom.js";
import { standings } from "../finish/scores.js";
import { addressFields } from "../server/link.js";
import { text } from "../texts.js";
import { barChart, innerPage, pager } from "./parts.js";

/** @import { Context, Leaderboard } from "./types.js" */

/** @param {Context} context */
export async function leaderboardPage({ api }) {
  const fields = addressFields();
  const wanted = { period: fields.get("period") ?? undefined, page: Number(fields.get("at")) };
  /** @type {Leaderboard} */
  const board = await api.call("leaderboard", wanted);
  const { periods, period, table, page, pages } = board;
  const addressOf = (/** @type {string} */ name, at = 0) =>
    `#page=leaderboard&period=${name}&at=${at}`;
  const tabs = periods.map((each) =>
    element(
      "a",
      { href: addressOf(each.period), "aria-current": String(each.period === period) },
      each.label,
    ),
  );
  const previous = page > 0 && addressOf(period, page - 1);
  const next = page + 1 < pages && addressOf(period, page + 1);
  const card = standings(table);
  card.firstChild?.replaceWith(pager(table.title, previous, next));
  return innerPage(
    text("leaderboard"),
    element("nav", { class: "tabs", "aria-label": text("period") }, ...tabs),
    card,
    barChart(board),
  );
}
