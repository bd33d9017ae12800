import { calendarPage } from "./calendar.js";
import { homePage } from "./home.js";
import { leaderboardPage } from "./leaderboard.js";
import { statsPage } from "./stats.js";

/** @import { Context } from "./types.js" */

const PAGES = new Map([
  ["stats", statsPage],
  ["calendar", calendarPage],
  ["leaderboard", leaderboardPage],
]);

/**
 * Fetches and draws the page of that name, or else the home.
 * @param {string} name
 * @param {Context} context
 */
export function drawPage(name, context) {
  return (PAGES.get(name) ?? homePage)(context);
}
