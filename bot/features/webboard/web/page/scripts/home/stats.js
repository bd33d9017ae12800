import { element } from "../dom.js";
import { figure } from "../finish/scores.js";
import { text } from "../texts.js";
import { innerPage } from "./parts.js";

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
    chart(stats),
    ...cards.map((lines) =>
      element("ul", { class: "card facts" }, ...lines.map((line) => element("li", {}, line))),
    ),
  );
}

/** @param {Stats} stats */
function chart({ chart_title, bars }) {
  const most = Math.max(...bars.map(({ count }) => count));
  if (most <= 0) return null;
  const rows = bars.map(({ label, count }) => {
    const bar = element("b", {}, String(count));
    bar.style.setProperty("--share", String(count / most));
    return element("li", {}, element("span", {}, label), " ", bar);
  });
  const list = element("ol", { class: "bars" }, ...rows);
  return element("section", { class: "card" }, element("h2", {}, chart_title), list);
}
