"""A player's record."""

from bot.chat.markup import name
from bot.chat.messages.reply import Picture, Reply
from bot.chat.messages.wording import spread_line
from bot.render.chart import draw_bars
from bot.services.stats import PlayerStats


def stats_message(stats: PlayerStats, player_name: str, with_picture: bool) -> Reply:
    """Drawing takes a few milliseconds, so call this in a thread."""
    spread, streak, duels = stats.spread, stats.streak, stats.duels
    title = f"**Stats** · {name(player_name)}"
    duel_line = f"Duels: {duels.won:,} won · {duels.drawn:,} drawn · {duels.lost:,} lost"
    if not spread.played:
        return Reply(f"{title}\nNo daily puzzles finished here yet.\n{duel_line}")
    bands = spread_line(spread)
    accuracy = f"At par {spread.share_at_par:.0%} · mean {spread.mean_over_par:.1f} over par"
    lines = [
        title,
        f"Played {spread.played:,} · solved {spread.solved:,}",
        *([accuracy] if spread.solved else []),
        f"Streak {streak.length:,} · best {streak.best:,} · freezes {streak.freezes}",
        duel_line,
        f"-# {bands}",
    ]
    if not with_picture:
        return Reply("\n".join(lines))
    chart = draw_bars("Steps against par", spread.bands())
    return Reply("\n".join(lines), picture=Picture(chart, "stats.png", f"Bar chart. {bands}"))
