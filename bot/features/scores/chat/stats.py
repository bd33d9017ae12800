"""`stats`."""

from asyncio import to_thread

from discord.app_commands import describe
from discord.ext import commands

from bot.chat.commands import hybrid, servers_only
from bot.chat.converters import MemberOrNone
from bot.chat.markup import heading, name
from bot.chat.origin import Context, can_attach, server_of
from bot.chat.replies import defer_if_slow, send
from bot.chat.reply import GOLD, Divider, Panel, Part, Picture, Reply
from bot.features.play.service.modes import Modes
from bot.features.scores.rules.spread import Spread
from bot.features.scores.service.standings import PlayerStats, StandingsService
from bot.features.scores.wording import band_label, result_lines, spread_line, streak_lines
from bot.locales import N_, _, in_public
from bot.render.chart import draw_bars


class StatsCog(commands.Cog):
    def __init__(self, service: StandingsService, modes: Modes) -> None:
        self._service = service
        self._modes = modes

    @hybrid(N_("See a player's record in this server"), "[member]", "{member}", "member:{member}")
    @describe(member=N_("Whose record to show. Leave it out for your own"))
    @servers_only
    async def stats(self, ctx: Context, *, member: MemberOrNone = None) -> None:
        server_id, player = server_of(ctx).id, member or ctx.author

        async def reply() -> Reply:
            stats = await self._service.stats(server_id, player.id)
            lines = [await mode.stats_line(server_id, player.id) for mode in self._modes.values()]
            extras = [line for line in lines if line]
            return await to_thread(
                _stats_message, stats, extras, player.display_name, can_attach(ctx)
            )

        with in_public():
            await send(ctx, await defer_if_slow(ctx, reply()))


def _stats_message(
    stats: PlayerStats, extras: list[str], player_name: str, with_picture: bool
) -> Reply:
    spread, title = stats.spread, heading(f"{_('**Stats**')} · {name(player_name)}")
    if not spread.played:
        lines = [title, _("No daily puzzles finished here yet."), *extras]
        return Reply(panels=[Panel(["\n".join(lines)], GOLD)])

    bands = spread_line(spread)
    figures, rule = streak_lines(stats.streak)
    chart = [_chart(spread, bands)] if with_picture else []
    parts: list[Part] = [
        "\n".join([title, *result_lines(stats), f"-# {bands}"]),
        *chart,
        Divider(),
        "\n".join([figures, f"-# {rule}", *extras]),
    ]
    return Reply(panels=[Panel(parts, GOLD)])


def _chart(spread: Spread, bands: str) -> Picture:
    bars = {band_label(band): count for band, count in spread.bands().items()}
    alt_text = _("Bar chart. {bands}", bands=bands)
    return Picture(draw_bars(_("Steps against par"), bars), "stats.png", alt_text)
