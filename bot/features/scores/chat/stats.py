"""`stats`."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence

from discord.app_commands import describe
from discord.ext import commands

from bot.chat.commands import hybrid, servers_only
from bot.chat.converters import MemberOrNone
from bot.chat.markup import name
from bot.chat.origin import Context, can_attach, server_of
from bot.chat.replies import defer_if_slow, send
from bot.chat.reply import Picture, Reply
from bot.features.scores.rules.spread import LAST_BAND, Spread
from bot.features.scores.service.standings import PlayerStats, StandingsService
from bot.locales import N_, _, ngettext
from bot.render.chart import draw_bars

# Takes a server's ID and a user's, and returns another feature's line of that player's stats.
StatsLine = Callable[[int, int], Awaitable[str]]


class StatsCog(commands.Cog):
    def __init__(self, service: StandingsService, extra_lines: Sequence[StatsLine]) -> None:
        self._service = service
        self._extra_lines = extra_lines

    @hybrid(N_("See a player's record in this server"), "[member]", "@friend", "member:@friend")
    @describe(member=N_("Yourself, unless you choose another"))
    @servers_only
    async def stats(self, ctx: Context, *, member: MemberOrNone = None) -> None:
        server_id, player = server_of(ctx).id, member or ctx.author

        async def reply() -> Reply:
            stats = await self._service.stats(server_id, player.id)
            extras = [await line(server_id, player.id) for line in self._extra_lines]
            return await to_thread(
                _stats_message, stats, extras, player.display_name, can_attach(ctx)
            )

        await send(ctx, await defer_if_slow(ctx, reply()))


def spread_line(spread: Spread) -> str:
    return " · ".join(_band_count(band, count) for band, count in spread.bands().items() if count)


def _band_count(band: int | None, count: int) -> str:
    if band is None:
        return ngettext("{n} gave up", "{n} gave up", count)
    if band == 0:
        return _("{count:,} at par", count=count)
    if band == LAST_BAND:
        return _("{count:,} at +{over} or more", count=count, over=band)
    return _("{count:,} at +{over}", count=count, over=band)


def _band_label(band: int | None) -> str:
    if band is None:
        return _("gave up")
    if band == LAST_BAND:
        return _("+{over} or more", over=band)
    return f"+{band}" if band else _("par")


def _stats_message(
    stats: PlayerStats, extras: list[str], player_name: str, with_picture: bool
) -> Reply:
    spread, streak = stats.spread, stats.streak
    lines = [f"{_('**Stats**')} · {name(player_name)}"]
    if not spread.played:
        return Reply("\n".join([*lines, _("No daily puzzles finished here yet."), *extras]))

    lines.append(
        _("Played {played:,} · solved {solved:,}", played=spread.played, solved=spread.solved)
    )
    if spread.solved:
        lines.append(
            _(
                "At par {share:.0%} · mean {mean:.1f} over par",
                share=spread.share_at_par,
                mean=spread.mean_over_par,
            )
        )
    bands = spread_line(spread)
    lines += [
        _(
            "Streak {length:,} · best {best:,} · freezes {freezes}",
            length=streak.length,
            best=streak.best,
            freezes=streak.freezes,
        ),
        *extras,
        f"-# {bands}",
    ]
    if not with_picture:
        return Reply("\n".join(lines))
    bars = {_band_label(band): count for band, count in spread.bands().items()}
    chart = draw_bars(_("Steps against par"), bars)
    alt_text = _("Bar chart. {bands}", bands=bands)
    return Reply("\n".join(lines), picture=Picture(chart, "stats.png", alt_text))
