/** The home: every game that can be played now, the way to the scores, and signing out. */

import { showDialog } from "../dialog.js";
import { button, element } from "../dom.js";
import { choiceButton, choiceLink } from "../finish/choice.js";
import { askForPair } from "../finish/pair.js";
import { HOME } from "../header.js";
import { icon } from "../icons.js";
import { showLesson } from "../play/lesson.js";
import { ApiError } from "../server/api.js";
import { forgetPlace } from "../server/link.js";
import { text } from "../texts.js";
import { ask, openGame, page } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice } from "../types.js" */
/** @import { Context, Home } from "./types.js" */

/** @param {Context} context */
export async function homePage(context) {
  /** @type {Home} */
  const home = await context.api.call("home");
  const choice = (/** @type {Choice} */ each) =>
    choiceButton(each, () => {
      if (each.request.mode === "pair") askForPair(context.api, context.onOpen);
      else openGame(context, each.request);
    });
  const matches = home.matches.map(({ id, title }) =>
    choiceLink(`#match=${id}`, title, text("rejoin")),
  );
  const scores = [
    choiceLink("#page=stats", text("stats"), text("stats_detail")),
    choiceLink("#page=calendar", text("calendar"), text("calendar_detail")),
    choiceLink("#page=leaderboard", text("leaderboard"), text("leaderboard_detail")),
  ];
  const shape = { label: text("choose_shape"), detail: text("choose_shape_detail") };
  const shaped = choiceButton(shape, () => askForShape(context, home));
  const server = home.servers.find((each) => each.is_current);
  const canSwitch = !context.isActivity && navigator.cookieEnabled;
  document.title = "Word Ladder";
  return page(
    "Word Ladder",
    button({ class: "menu", "aria-label": text("how_to_play") }, showLesson, icon("help")),
    canSwitch && home.servers.some((each) => each !== server) && switcher(context, home),
    section(text("today"), home.today.map(choice)),
    section(text("open_games"), [...matches, ...home.open_games.map(choice)]),
    home.has_scores && section(server?.name ?? text("your_server"), scores),
    section(text("practice"), [...home.practice.map(choice), shaped]),
    element(
      "footer",
      {},
      element("p", {}, text("signed_in_as", { name: home.name })),
      !context.isActivity && signOutButton(context, false),
      signOutButton(context, true),
    ),
  );
}

/**
 * @param {string} title
 * @param {Child[]} choices
 */
function section(title, choices) {
  const list = element("div", { class: "choices" }, ...choices);
  return choices.length > 0 && element("section", {}, element("h2", {}, title), list);
}

/**
 * @param {Context} context
 * @param {Home} home
 */
function switcher(context, { servers }) {
  const buttons = servers.map(({ id, name, is_current }) => {
    const change = () =>
      ask(context, "browser/resume", { server: id }, ({ token }) => {
        history.replaceState({ token }, "", HOME);
        dispatchEvent(new HashChangeEvent("hashchange"));
      });
    return button({ "aria-pressed": String(is_current) }, change, element("bdi", {}, name));
  });
  return element("div", { class: "tabs", role: "group", "aria-label": text("server") }, ...buttons);
}

/**
 * @param {Context} context
 * @param {Home} home
 */
function askForShape(context, { lengths, pars }) {
  const [length, par] = [lengths, pars].map((values) =>
    element("select", {}, ...values.map((value) => element("option", {}, String(value)))),
  );
  par.prepend(element("option", { value: "" }, text("any")));
  [length.value, par.value] = ["4", ""];
  const fields = element(
    "div",
    { class: "pair" },
    element("label", {}, text("length"), length),
    element("label", {}, text("par_label"), par),
  );
  const play = () =>
    openGame(context, {
      mode: "practice",
      length: Number(length.value),
      par: Number(par.value) || null,
    });
  showDialog(
    text("practice"),
    [fields],
    [
      element("button", { class: "button" }, text("cancel")),
      button({ class: "button is-primary" }, play, text("play_pair")),
    ],
  );
}

/**
 * @param {Context} context
 * @param {boolean} everywhere
 */
function signOutButton(context, everywhere) {
  const signOut = () =>
    ask(context, "browser/sign-out", { everywhere }, () => {
      forgetPlace();
      context.onAccessEnded(new ApiError("session_over", text("signed_out")));
    });
  const confirm = () =>
    showDialog(
      text(everywhere ? "sign_out_everywhere_question" : "sign_out_question"),
      [element("p", {}, text("sign_out_cost"))],
      [
        element("button", { class: "button", autofocus: "" }, text("cancel")),
        button({ class: "button is-danger" }, signOut, text("sign_out")),
      ],
    );
  return button(
    { class: "button" },
    confirm,
    text(everywhere ? "sign_out_everywhere" : "sign_out"),
  );
}
