"""What everyone sees of a game: the daily's card and recap, and a shared result."""

from bot.chat.markup import marked_ladder, name, names, relative_time
from bot.chat.messages.buttons import open_game, play_daily
from bot.chat.messages.leaderboards import leaderboard_button
from bot.chat.messages.reply import Reply
from bot.chat.messages.wording import game_name, puzzle_line, short_date, spread_line, strip
from bot.core.calendar import Day
from bot.core.figures import RouteHunt
from bot.core.game import Game, Status
from bot.core.guard import Spoiler
from bot.core.phrases import counted
from bot.services.boards import Board
from bot.services.cards import Card, Leaders, Recap


def card_title(day: Day) -> str:
    """After a crash the bot knows its post by this, so it must stay the same across releases."""
    return f"**Daily #{day.number}** · {short_date(day)}"


def card_message(card: Card, role_id: int | None = None) -> Reply:
    daily, day = card.daily, card.daily.day
    finished = f"{card.finished:,} finished. " if card.finished else ""
    lines = [
        card_title(day),
        puzzle_line(daily.puzzle),
        "Change one letter at a time. Nobody else sees your ladder.",
        f"{finished}Next puzzle {relative_time(day.ends_at)}.",
        *([f"<@&{role_id}>"] if role_id else []),
        *(["", *_recap_lines(card.recap)] if card.recap else []),
    ]
    if crown := card.crown:
        lines += ["", f"👑 **{crown.month:%B}** goes to {_leaders(crown.winners)}"]
    buttons = [play_daily(daily.server_id, day.number), leaderboard_button(daily.server_id)]
    return Reply("\n".join(lines), buttons, ping_role_id=role_id)


def _recap_lines(recap: Recap) -> list[str]:
    spread, puzzle = recap.spread, recap.daily.puzzle
    title = f"**Recap of #{recap.daily.day.number}**{'' if recap.hunt else ' so far'}"
    lines = [f"{title} · {f'{spread.played:,} finished' if spread.played else 'no results'}"]
    if recap.winners.names:
        lines.append(f"🏆 {_leaders(recap.winners)}")
    if spread.played:
        lines.append(spread_line(spread))
    if recap.group_streak:
        lines.append(f"🔥 Server streak: {counted(recap.group_streak, 'day')}")
    if recap.hunt:
        lines.append(f"Best ladder: {marked_ladder(puzzle.ladder)}")
    if recap.hunt and spread.played:
        lines.append(_hunt_line(recap.hunt))
    return lines


def _hunt_line(hunt: RouteHunt) -> str:
    found = f"🧭 You found {hunt.found:,} of {counted(hunt.total, 'ladder')} at par."
    return f"{found} Alone on theirs: {names(hunt.loners)}." if hunt.loners else found


def _leaders(leaders: Leaders) -> str:
    return f"{names(leaders.names)} · {counted(leaders.points, 'pt')}"


def invitation(game: Game, player_name: str) -> Reply:
    """Stands in for a board that a prefix command cannot show privately."""
    lines = [f"{game_name(game)} · {name(player_name)}", puzzle_line(game.puzzle)]
    return Reply("\n".join(lines), [open_game(game.id)])


def shared_result(board: Board, player_name: str) -> Reply:
    """No words, and no letter positions."""
    game = board.game
    streak = board.streak.length if board.streak and board.is_todays else 0
    facts = [
        counted(game.steps, "step") if game.status is Status.SOLVED else "Gave up",
        f"par {game.puzzle.par}",
        counted(game.hints, "hint") if game.hints else "no hints",
        *([f"streak {streak}"] if streak else []),
    ]
    lines = [f"{game_name(game)} · {name(player_name)}", " · ".join(facts)]
    if board.review and board.review.marks:
        lines.append(strip(board.review))
    daily = game.ranked_in
    return Reply("\n".join(lines), [play_daily(daily.server_id)] if daily else [])


def spoiler_warning(spoiler: Spoiler) -> Reply:
    subject, closes = spoiler.subject, relative_time(spoiler.closes_at)
    if isinstance(subject, Game):
        title, button = "your duel", open_game(subject.id)
    else:
        title = f"Daily #{subject.day.number}"
        button = play_daily(subject.server_id, subject.day.number)
    when = "once you have finished it, or when" if spoiler.is_current else "when"
    return Reply(
        f"That would give away {title}. I will answer {when} it closes {closes}.", [button]
    )
