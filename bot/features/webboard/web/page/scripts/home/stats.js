import { element } from "../dom.js";
import { figure } from "../finish/scores.js";
import { text } from "../texts.js";
import { barChart, innerPage } from "./parts.js";

/** @import { Context, Stats } from "./types.js" */

/** @param {Context} context */
export async function statsPage({ api }) {
  /** @type {Stats} */
  const stats = await api.call("stats");
  const figures = stats.figures.map(({ value, label }) => figure(String(value), label));
  const cards = [stats.results, stats.streak, stats.others].filter((lines) => lines.length);
  return innerPage(
    text("stats"),
    element("ul", { class: "figures" }, ...figures),
    barChart(stats),
    ...cards.map((lines) =>
      element("ul", { class: "card facts" }, ...lines.map((line) => element("li", {}, line))),
    ),
  );
}
