"""The daily's card, with its recap."""

import discord

from bot.chat.layout import custom_ids_in
from bot.chat.markup import (
    date_and_time,
    heading,
    marked_ladder,
    names,
    plain_headline,
    relative_time,
)
from bot.chat.reply import GOLD, GREEN, SLATE, Divider, Panel, Part, Reply, Row
from bot.features.crowd.wording import recap_line
from bot.features.hunts.wording import bonus_line
from bot.features.play.chat.buttons import play_daily
from bot.features.play.chat.wording import Markdown, date_and_difficulty, puzzle_line, title_lines
from bot.features.play.rules.game import Daily
from bot.features.play.wording import daily_name
from bot.features.posts.chat.ping import ping_buttons
from bot.features.posts.rules import Card, Leaders, Recap, RoutesFound
from bot.features.scores.chat.leaderboards import leaderboard_button
from bot.features.scores.wording import spread_line
from bot.locales import _, amounts, ngettext
from bot.locales.dates import month_name


def card_message(card: Card, guild: discord.Guild, is_kept_current: bool = False) -> Reply:
    """Builds the card. Unless it `is_kept_current`, it gives the closing time as a date."""
    daily, day, label = card.daily, card.daily.day, None
    if card.is_closed:
        status, label = _("This puzzle has closed."), _("Archive #{number}", number=day.number)
    elif is_kept_current:
        status = _("Next puzzle {when}.", when=relative_time(day.ends_at))
    else:
        status = _("Open until {when}.", when=date_and_time(day.ends_at))
    if card.finished:
        status = ngettext("{n} finished.", "{n} finished.", card.finished) + " " + status
    title = " · ".join([f"**{daily_name(day.number)}**", *date_and_difficulty(daily, daily.puzzle)])
    rule = _("Change one letter at a time. Par is the fewest steps. Nobody else sees your ladder.")
    pair = heading(puzzle_line(daily.puzzle), is_large=True)
    lines = [title, *title_lines(daily.title), pair, rule, f"-# {status}"]
    buttons = [play_daily(daily.server_id, day.number, label), leaderboard_button(daily.server_id)]
    buttons += ping_buttons(guild, card)
    panels = [Panel(["\n".join(lines), Row(buttons)], GOLD)]
    if card.recap:
        results, answer = _recap_lines(card.recap), _answer_lines(card.recap)
        ending: list[Part] = [Divider(), "\n".join(answer)] if answer else []
        panels.append(Panel(["\n".join(results), *ending], SLATE))
    if best := card.month_winners:
        month, winners = month_name(best.month), _leaders(best.winners)
        crowning = _("👑 The crown for **{month}** goes to {winners}", month=month, winners=winners)
        panels.append(Panel([crowning], GREEN))
    return Reply(panels=panels)


def thread_name(daily: Daily) -> str:
    """Names the day's post in a forum, or the thread under it. It is plain text."""
    pair = plain_headline(daily.puzzle.start, daily.puzzle.end, daily.puzzle.language)
    return " · ".join(filter(None, [daily_name(daily.day.number), pair, daily.title]))


def is_card_of(daily: Daily, message: discord.Message) -> bool:
    """Recognises a day's card in any language, by its panels and its Play button."""
    play_id = play_daily(daily.server_id, daily.day.number).custom_id
    return message.flags.components_v2 and play_id in {*custom_ids_in(message.components)}


def _recap_lines(recap: Recap) -> list[str]:
    spread, number = recap.spread, recap.daily.day.number
    if recap.routes:
        title = _("**Recap of #{number}**", number=number)
    else:
        title = _("**Recap of #{number}** so far", number=number)
    finished = ngettext("{n} finished", "{n} finished", spread.played)
    lines = [f"{title} · {finished if spread.played else _('no results')}"]
    lines += title_lines(recap.daily.title)
    if recap.winners.names:
        lines.append(f"🏆 {_leaders(recap.winners)}")
    if spread.played:
        lines.append(f"-# {spread_line(spread)}")
    if streak := recap.server_streak:
        lines.append(ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", streak))
    return lines


def _answer_lines(recap: Recap) -> list[str]:
    if recap.routes is None:
        return []
    language = recap.daily.puzzle.language
    best = _("Best ladder: {ladder}", ladder=marked_ladder(recap.routes.best, language))
    lines = [best]
    if recap.crowd and (crowd := recap_line(recap.crowd, recap.routes.best, language, Markdown())):
        lines.append(crowd)
    if recap.spread.played and (recap.routes.goal.total or recap.routes.bonus.total):
        lines.append(_routes_line(recap.routes))
    if rarest := recap.routes.rarest:
        players, ladder = names(rarest.names), marked_ladder(rarest.ladder, language)
        lines.append(_("💎 Rarest route, by {players}: {ladder}", players=players, ladder=ladder))
    return lines


def _routes_line(routes: RoutesFound) -> str:
    goal = routes.goal
    found = ngettext(
        "There was {n} everyday ladder at par, and you found {found:,}.",
        "Together you found {found:,} of the {n} everyday ladders at par.",
        goal.total,
        found=goal.found,
    )
    sentences = [
        found if goal.total else _("Every ladder at par needs a rare word."),
        bonus_line(goal, routes.bonus),
    ]
    if routes.sole_finders:
        sentences.append(
            ngettext(
                "{players} found one that nobody else did.",
                "{players} each found one that nobody else did.",
                len(routes.sole_finders),
                players=names(routes.sole_finders),
            )
        )
    return "🧭 " + " ".join(filter(None, sentences))


def _leaders(leaders: Leaders) -> str:
    return f"{names(leaders.names)} · {amounts.short_points(leaders.points)}"
