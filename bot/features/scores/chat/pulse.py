"""The answer to `scores pulse`."""

from bot.chat.markup import heading
from bot.chat.reply import GOLD, Panel, Part, Picture, Reply
from bot.features.scores.rules.pulse import DAYS_SHOWN, Pulse
from bot.locales import _, grouped, ngettext
from bot.locales.dates import short_date
from bot.render.chart import Series, draw_columns


def pulse_message(pulse: Pulse, with_picture: bool) -> Reply:
    title = heading(_("**Pulse** · the last {days} days", days=DAYS_SHOWN))
    together = _(
        "**Races:** {races:,} · **Relay turns:** {turns:,}",
        races=pulse.races,
        turns=pulse.relay_turns,
    )
    lines = [title, *_daily_lines(pulse), together]
    parts: list[Part] = ["\n".join(lines)]
    if pulse.finished and len(pulse.days) > 1:
        parts += [_chart(pulse)] if with_picture else []
        parts.append("\n".join(f"-# {line}" for line in _day_by_day(pulse)))
    return Reply(panels=[Panel(parts, GOLD)])


def _daily_lines(pulse: Pulse) -> list[str]:
    if not pulse.opened:
        return [_("Nobody has opened a daily in that time. `/daily` opens today's.")]
    finishing = _(
        "**Dailies:** {opened:,} opened · {finished:.0%} finished · {solved:.0%} solved",
        opened=pulse.opened,
        finished=pulse.finished / pulse.opened,
        solved=pulse.solved / pulse.opened,
    )
    if not pulse.finished:
        return [finishing]
    lines = [_players_line(pulse), _new_players_line(pulse)]
    if pulse.returning:
        lines.append(_("**Returning players:** {count:,}", count=pulse.returning))
    return [*lines, finishing]


def _players_line(pulse: Pulse) -> str:
    today, best = pulse.days[-1].players, pulse.best_day
    if len(pulse.days) == 1:
        return _("**Players today:** {today:,}", today=today)
    return _(
        "**Players a day:** {mean:,g} on average · {today:,} today · {most:,} at most, on {date}",
        mean=round(pulse.mean_players, 1 if pulse.mean_players < 10 else 0),
        today=today,
        most=best.players,
        date=short_date(best.date),
    )


def _new_players_line(pulse: Pulse) -> str:
    if not pulse.came_back:
        return _("**New players:** {count:,}", count=pulse.new)
    return ngettext(
        "**New players:** {count:,}, of whom {n} came back",
        "**New players:** {count:,}, of whom {n} came back",
        pulse.came_back,
        count=pulse.new,
    )


def _day_by_day(pulse: Pulse) -> list[str]:
    return [
        _(
            "Players who finished each day, from {date} to today: {counts}",
            date=short_date(pulse.days[0].date),
            counts=" · ".join(grouped(day.players) for day in pulse.days),
        ),
        _("New among them: {counts}", counts=" · ".join(grouped(day.new) for day in pulse.days)),
    ]


def _chart(pulse: Pulse) -> Picture:
    days = pulse.days
    png = draw_columns(
        _("Players a day"),
        Series(_("returning"), [day.players - day.new for day in days]),
        Series(_("new"), [day.new for day in days]),
        short_date(days[0].date),
        short_date(days[-1].date),
    )
    return Picture(png, "pulse.png", _("A chart of the players each day, returning and new."))
