"""The daily's public card, and the private board."""

import re

import discord

from bot.chat.markup import code, headline, marked_ladder, name, relative_time
from bot.chat.messages.leaderboards import leaderboard_button
from bot.chat.replies import Button, Reply
from bot.core.game import MAX_STEPS, Daily, Fault, Game, Mistake, Status
from bot.core.phrases import counted
from bot.core.scoring import Streak, points
from bot.core.words import ARROW, differences
from bot.services.games import Board

PLAY_BUTTON = re.compile(r"daily:play:(?P<server>\d+):(?P<number>\d+)")
OPEN_BUTTON = re.compile(r"game:open:(?P<game>\d+)")
GUESS_BUTTON = re.compile(r"game:guess:(?P<game>\d+)")
GUESS_MODAL = re.compile(r"game:words:(?P<game>\d+)")
UNDO_BUTTON = re.compile(r"game:undo:(?P<game>\d+):(?P<version>\d+)")
GIVE_UP_BUTTON = re.compile(r"game:give-up:(?P<game>\d+)")
CONFIRM_BUTTON = re.compile(r"game:really-give-up:(?P<game>\d+)")

LONGEST_GUESS = 1000
_PRIMARY, _DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger


def card(daily: Daily, role_id: int | None = None) -> Reply:
    lines = [
        _title(daily),
        "Change one letter at a time. Nobody else sees your ladder.",
        f"Next puzzle {relative_time(daily.day.ends_at)}.",
        *([f"<@&{role_id}>"] if role_id else []),
    ]
    return Reply(
        "\n".join(lines), [_play(daily), leaderboard_button(daily.server_id)], ping_role_id=role_id
    )


def spoiler_warning(daily: Daily) -> Reply:
    return Reply(
        f"That would give away Daily #{daily.day.number}. I will answer once you have finished "
        f"it, or when it closes {relative_time(daily.day.closes_at)}.",
        [_play(daily)],
    )


def board_message(board: Board) -> Reply:
    game = board.game
    if game.status is not Status.PLAYING:
        return _final_board(board)
    lines = [_title(game.daily), _climb(game)]
    if not board.is_playable:
        lines.append("This puzzle has closed. **Play** opens today's.")
        return Reply("\n".join(lines), [_play(game.daily)])
    if board.turn and (mistake := board.turn.mistake):
        lines.append(f"⚠️ {code(mistake.word)} {_reason(mistake, code(mistake.previous))}.")
    elif board.turn and not board.turn.added:
        lines.append("You have played that already.")
    elif board.is_stale:
        lines.append("That board was out of date, so I undid nothing. This is your game now.")
    progress = f"{counted(game.steps, 'step')} so far" if game.steps else "Change one letter"
    lines.append(f"{progress}. Closes {relative_time(game.daily.day.closes_at)}.")
    buttons = [
        Button("Guess", f"game:guess:{game.id}", style=_PRIMARY),
        Button("Undo", f"game:undo:{game.id}:{game.version}", disabled=not game.steps),
        Button("Give up", f"game:give-up:{game.id}"),
    ]
    return Reply("\n".join(lines), buttons)


def give_up_question(game: Game) -> Reply:
    question = "**Give up?** You score 0, and cannot try this puzzle again."
    buttons = [
        Button("Yes, give up", f"game:really-give-up:{game.id}", style=_DANGER),
        # Last, where Give up was, so that a double tap does no harm.
        Button("Keep playing", f"game:open:{game.id}", style=_PRIMARY),
    ]
    return Reply("\n".join([_title(game.daily), _climb(game), question]), buttons)


def guess_modal(game: Game) -> discord.ui.Modal:
    puzzle = game.daily.puzzle
    title = f"{puzzle.start.upper()}{ARROW}{puzzle.end.upper()}"
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="words",
        style=discord.TextStyle.paragraph,
        placeholder="One word, or the rest of the ladder",
        max_length=LONGEST_GUESS,
    )
    modal = discord.ui.Modal(title=title, custom_id=f"game:words:{game.id}")
    modal.add_item(
        discord.ui.Label(text=f"What comes after {game.ladder[-1].upper()}?", component=box)
    )
    modal.stop()  # The router answers it, so discord.py need not remember it.
    return modal


def wordless_receipt(board: Board, player_name: str, was_deleted: bool) -> Reply:
    """The public answer to a guess by prefix. It holds no word of the ladder."""
    game, turn = board.game, board.turn
    lines = [f"**Daily #{game.daily.day.number}** · {name(player_name)}"]
    if game.status is not Status.PLAYING:
        lines.append(_verdict(game) if turn else "You have finished this one already.")
    else:
        if turn and (mistake := turn.mistake):
            lines.append(f"⚠️ Word {mistake.position} {_reason(mistake, 'the one before')}.")
        lines.append(f"{counted(game.steps, 'step')} so far.")
    if not was_deleted:
        lines.append("Everyone can read your message. Please delete it, and use `/guess`.")
    return Reply("\n".join(lines), [Button("Play", f"game:open:{game.id}", style=_PRIMARY)])


def _final_board(board: Board) -> Reply:
    game, daily = board.game, board.game.daily
    is_solved = game.status is Status.SOLVED
    lines = [
        _title(daily),
        marked_ladder(game.ladder) if is_solved else _climb(game),
        _verdict(game),
    ]
    if not is_solved or game.steps > daily.puzzle.par:
        lines.append(f"At par: {marked_ladder(daily.puzzle.ladder)}")
    if board.streak and board.streak.length:
        lines.append(_streak_line(board.streak))
    if board.is_todays:
        lines.append(f"Next puzzle {relative_time(daily.day.ends_at)}.")
        return Reply("\n".join(lines), [leaderboard_button(daily.server_id)])
    lines.append("**Play** opens today's puzzle.")
    return Reply("\n".join(lines), [_play(daily), leaderboard_button(daily.server_id)])


def _title(daily: Daily) -> str:
    puzzle, day = daily.puzzle, daily.day
    return (
        f"**Daily #{day.number}** · {day.date:%a} {day.date.day} {day.date:%b}\n"
        f"{headline(puzzle.start, puzzle.end)} · par {puzzle.par}"
    )


def _climb(game: Game) -> str:
    return f"{marked_ladder(game.ladder)}{ARROW}…"


def _verdict(game: Game) -> str:
    if game.status is Status.GAVE_UP:
        return "You gave up: 0 points."
    over = game.steps - game.daily.puzzle.par
    against_par = f"{over} over par" if over else "at par"
    return f"🎉 Solved in {game.steps} steps, {against_par}: **{counted(points(game), 'point')}**."


def _streak_line(streak: Streak) -> str:
    freezes = f" · {counted(streak.freezes, 'freeze')} in hand" if streak.freezes else ""
    return f"Streak: {streak.length}{freezes}"


def _reason(mistake: Mistake, previous: str) -> str:
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return f"has {counted(len(mistake.word), 'letter')}, not {len(mistake.previous)}"
        case Fault.NOT_A_WORD:
            return "is not in the word list"
        case Fault.ALREADY_PLAYED:
            return "is in your ladder already. Undo takes you back"
        case Fault.NOT_ONE_STEP:
            changed = differences(mistake.previous, mistake.word)
            return f"changes {changed} letters of {previous}, and a step changes one"
        case Fault.TOO_MANY_STEPS:
            return f"would be step {MAX_STEPS + 1}, and {MAX_STEPS} is the most. Undo some"


def _play(daily: Daily) -> Button:
    return Button("Play", f"daily:play:{daily.server_id}:{daily.day.number}", style=_PRIMARY)
