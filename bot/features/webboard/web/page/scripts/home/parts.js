/** What the home and its pages are made of. */

import { showDialog } from "../dialog.js";
import { element } from "../dom.js";
import { menuLink } from "../header.js";
import { icon } from "../icons.js";
import { ApiError } from "../server/api.js";
import { text } from "../texts.js";

/** @import { Child } from "../dom.js" */
/** @import { Context } from "./types.js" */

/**
 * @param {string} title
 * @param {Child} tool It stands beside the title.
 * @param {Child[]} content
 */
export function page(title, tool, ...content) {
  const heading = element("h1", { tabindex: -1 }, title);
  const header = element("header", { class: "header" }, heading, tool);
  return element("div", { class: "column page" }, header, ...content);
}

/**
 * A page that the home leads to.
 * @param {string} title
 * @param {Child[]} content
 */
export function innerPage(title, ...content) {
  document.title = `${title} · Word Ladder`;
  return page(title, menuLink(), ...content);
}

/**
 * Links to the page before and the one after, where there is an address for them.
 * @param {string} title
 * @param {string | null | false} previous
 * @param {string | null | false} next
 */
export function pager(title, previous, next) {
  const link = (/** @type {"previous" | "next"} */ name, /** @type {typeof next} */ href) =>
    href
      ? element("a", { class: "menu", href, "aria-label": text(name) }, icon(name))
      : element("span");
  const heading = element("h2", {}, title);
  return element(
    "div",
    { class: "pager" },
    link("previous", previous),
    heading,
    link("next", next),
  );
}

/**
 * Makes a request that a press asked for, and explains a refusal.
 * @param {Context} context
 * @param {string} path
 * @param {object} body
 * @param {(answer: any) => void} onAnswer
 */
export async function ask({ api, onAccessEnded }, path, body, onAnswer) {
  try {
    onAnswer(await api.call(path, body));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.endsAccess) return onAccessEnded(error);
    const close = element("button", { class: "button" }, text("close"));
    showDialog("Word Ladder", [element("p", {}, error.message)], [close]);
  }
}

/**
 * @param {Context} context
 * @param {object} request
 */
export function openGame(context, request) {
  return ask(context, "games", request, context.onOpen);
}

/** @param {{chart_title: string, bars: {label: string, count: number}[]}} chart */
export function barChart({ chart_title, bars }) {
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
