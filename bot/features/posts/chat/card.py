"""The daily's card, with its recap."""

import discord

from bot.chat.markup import marked_ladder, names, relative_time
from bot.chat.reply import Reply
from bot.features.play.chat.buttons import play_daily
from bot.features.play.chat.wording import daily_name, puzzle_line
from bot.features.play.rules.game import Daily
from bot.features.posts.rules import Card, Leaders, Recap, RoutesFound
from bot.features.scores.chat.leaderboards import leaderboard_button
from bot.features.scores.chat.stats import spread_line
from bot.locales import _, amounts, ngettext
from bot.locales.dates import month_name, short_date


def card_message(card: Card, role_id: int | None = None) -> Reply:
    daily, day = card.daily, card.daily.day
    status = _("Next puzzle {when}.", when=relative_time(day.ends_at))
    if card.finished:
        status = ngettext("{n} finished.", "{n} finished.", card.finished) + " " + status
    lines = [
        f"**{daily_name(day.number)}** · {short_date(day.date)}",
        puzzle_line(daily.puzzle),
        _("Change one letter at a time. Nobody else sees your ladder."),
        status,
    ]
    if role_id:
        lines.append(f"<@&{role_id}>")
    if card.recap:
        lines += ["", *_recap_lines(card.recap)]
    if best := card.month_winners:
        month, winners = month_name(best.month), _leaders(best.winners)
        lines += ["", _("👑 **{month}** goes to {winners}", month=month, winners=winners)]
    buttons = [play_daily(daily.server_id, day.number), leaderboard_button(daily.server_id)]
    return Reply("\n".join(lines), buttons, ping_role_id=role_id)


def is_card_of(daily: Daily, message: discord.Message) -> bool:
    """Recognises a day's card by its Play button, which is the same in every language."""
    play_id = play_daily(daily.server_id, daily.day.number).custom_id
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(button.custom_id == play_id for row in rows for button in row.children)


def _recap_lines(recap: Recap) -> list[str]:
    spread, number = recap.spread, recap.daily.day.number
    if recap.routes:
        title = _("**Recap of #{number}**", number=number)
    else:
        title = _("**Recap of #{number}** so far", number=number)
    finished = ngettext("{n} finished", "{n} finished", spread.played)
    lines = [f"{title} · {finished if spread.played else _('no results')}"]
    if recap.winners.names:
        lines.append(f"🏆 {_leaders(recap.winners)}")
    if spread.played:
        lines.append(spread_line(spread))
    if streak := recap.server_streak:
        lines.append(ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", streak))
    if recap.routes:
        lines.append(_("Best ladder: {ladder}", ladder=marked_ladder(recap.daily.puzzle.ladder)))
    if recap.routes and spread.played:
        lines.append(_routes_line(recap.routes))
    return lines


def _routes_line(routes: RoutesFound) -> str:
    line = ngettext(
        "🧭 You found {found:,} of {n} ladder at par.",
        "🧭 You found {found:,} of {n} ladders at par.",
        routes.total,
        found=routes.found,
    )
    if routes.loners:
        line += " " + _("Alone on theirs: {players}.", players=names(routes.loners))
    return line


def _leaders(leaders: Leaders) -> str:
    return f"{names(leaders.names)} · {amounts.short_points(leaders.points)}"
