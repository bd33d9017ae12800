"""A player's private board."""

import re

import discord

from bot.chat.markup import code, defined, listed_word, marked_ladder, name, relative_time
from bot.chat.messages.buttons import DANGER, PRIMARY, open_game, play_daily, play_practice
from bot.chat.messages.duels import GONE, outcome_lines
from bot.chat.messages.leaderboards import leaderboard_button
from bot.chat.messages.wording import (
    EMOJI,
    game_name,
    ladder_line,
    puzzle_line,
    short_date,
    strip,
    verdict,
)
from bot.chat.replies import Button, Picture, Reply
from bot.core.coach import Caveats, Review
from bot.core.duel import DuelStatus
from bot.core.game import MAX_STEPS, Fault, Game, Hint, Mistake, Mode, Status
from bot.core.phrases import counted
from bot.core.words import ARROW, capitals, differences
from bot.render.board import Climb, draw_board
from bot.render.style import can_draw
from bot.services.boards import Board, DuelView

GUESS_BUTTON = re.compile(r"game:guess:(?P<game>\d+)")
GUESS_MODAL = re.compile(r"game:words:(?P<game>\d+)")
UNDO_BUTTON = re.compile(r"game:undo:(?P<game>\d+):(?P<version>\d+)")
HINT_BUTTON = re.compile(r"game:hint:(?P<game>\d+):(?P<version>\d+)")
GIVE_UP_BUTTON = re.compile(r"game:give-up:(?P<game>\d+)")
CONFIRM_BUTTON = re.compile(r"game:really-give-up:(?P<game>\d+)")
SHARE_BUTTON = re.compile(r"game:share:(?P<game>\d+)")

LONGEST_GUESS = 1000


def board_message(board: Board, with_picture: bool) -> Reply:
    """Drawing takes a few milliseconds, so call this in a thread."""
    game = board.game
    lines = [*_heading(board), ladder_line(game)]
    if board.is_playable:
        lines += _playing_lines(board)
        buttons = _playing_buttons(game)
    elif game.status is Status.PLAYING:
        lines.append("This duel has lapsed." if board.duel else "This puzzle has closed.")
        buttons = _onward_buttons(board)
    else:
        lines += _final_lines(board)
        may_share = not (game.is_shared or game.is_voided or game.mode is Mode.DUEL)
        buttons = [Button("Share", f"game:share:{game.id}", style=PRIMARY)] if may_share else []
        buttons += _onward_buttons(board)
    if (leftover := board.leftover) and leftover.daily:
        number, closes = leftover.daily.day.number, leftover.daily.day.closes_at
        lines.append(f"Your game of #{number} still counts. It closes {relative_time(closes)}.")
        buttons.append(open_game(leftover.id, f"Back to #{number}"))
    is_drawn = with_picture and can_draw([*game.ladder, game.puzzle.end])
    return Reply("\n".join(lines), buttons, _picture(board) if is_drawn else None)


def give_up_question(board: Board) -> Reply:
    game = board.game
    cost = {
        Mode.DAILY: "You score 0, and cannot try this puzzle again.",
        Mode.DUEL: "You lose, unless your opponent gives up too.",
    }.get(game.mode, "I will show you the answer.")
    buttons = [
        Button("Yes, give up", f"game:really-give-up:{game.id}", style=DANGER),
        # Last, nearest to where Give up was, so that a double tap does no harm.
        open_game(game.id, "Keep playing"),
    ]
    return Reply("\n".join([*_heading(board), ladder_line(game), f"**Give up?** {cost}"]), buttons)


def guess_modal(game: Game) -> discord.ui.Modal:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="words",
        style=discord.TextStyle.paragraph,
        placeholder="One word, or the rest of the ladder",
        max_length=LONGEST_GUESS,
    )
    title = capitals(f"{game.puzzle.start}{ARROW}{game.puzzle.end}")
    question = f"What comes after {capitals(game.ladder[-1])}?"
    modal = discord.ui.Modal(title=title, custom_id=f"game:words:{game.id}")
    modal.add_item(discord.ui.Label(text=question, component=box))
    modal.stop()  # The router answers it, so discord.py need not remember it.
    return modal


def wordless_receipt(board: Board, player_name: str, was_deleted: bool) -> Reply:
    """The public answer to a guess by prefix. It holds no word of the ladder."""
    game, turn = board.game, board.turn
    lines = [f"{game_name(game)} · {name(player_name)}"]
    if turn is None:
        lines.append("That game is over already.")
    elif game.status is Status.SOLVED:
        lines.append(verdict(game))
    else:
        if mistake := turn.mistake:
            lines.append(f"⚠️ Word {mistake.position} {_reason(mistake, 'the one before')}.")
        lines.append(f"{counted(game.steps, 'step')} so far.")
    if not was_deleted:
        lines.append("Everyone can read your message. Please delete it, and use `/guess`.")
    return Reply("\n".join(lines), [open_game(game.id)])


def _heading(board: Board) -> list[str]:
    game, title = board.game, game_name(board.game)
    if game.daily:
        title += f" · {short_date(game.daily.day)}"
    if board.duel:
        title += f" against {_rival(board.duel, game)}"
    return [title, puzzle_line(game.puzzle)]


def _rival(view: DuelView, game: Game) -> str:
    return next((name(each.name) for each in view.duelists if each.game.id != game.id), GONE)


def _playing_lines(board: Board) -> list[str]:
    game, turn, lines = board.game, board.turn, []
    if turn and (mistake := turn.mistake):
        lines.append(f"⚠️ {code(mistake.word)} {_reason(mistake, listed_word(mistake.previous))}.")
    elif turn and not turn.added:
        lines.append("You have played that already.")
    elif board.is_stale:
        lines.append("That board was out of date, so I changed nothing. This is your game now.")
    if game.hint and board.caveats:
        lines.append(f"💡 {_advice(game, game.hint, board.caveats)}")
    facts = [
        f"{counted(game.steps, 'step')} so far" if game.steps else "Change one letter",
        counted(game.hints, "hint") if game.hints else "",
        "a hint costs 1 point" if game.ranked_in else "",
        f"closes {relative_time(game.closes_at)}" if game.closes_at else "",
    ]
    return [*lines, "-# " + " · ".join(filter(None, facts))]


def _advice(game: Game, hint: Hint, caveats: Caveats) -> str:
    if hint.next_word in game.ladder:
        back_to = listed_word(caveats.undo_to or hint.next_word)
        return f"The shortest way is back: **Undo** until you reach {back_to}."
    if hint.stage == 2:
        meaning = f", {defined(hint.next_word, 'a rare word')}" if caveats.is_rare else ""
        advice = f"Play {listed_word(hint.next_word)}{meaning}."
    else:
        pattern = code(hint.word[: hint.position] + "?" + hint.word[hint.position + 1 :])
        word = "word, which is rare" if caveats.is_rare else "word"
        advice = f"Change letter {hint.position + 1}: {pattern}. Another hint gives the {word}."
    if caveats.undo_to:
        advice += f" Or **Undo** to {listed_word(caveats.undo_to)}, which is shorter."
    return advice


def _playing_buttons(game: Game) -> list[Button]:
    hint = Button("Hint", f"game:hint:{game.id}:{game.version}")
    return [
        Button("Guess", f"game:guess:{game.id}", style=PRIMARY),
        Button("Undo", f"game:undo:{game.id}:{game.version}", disabled=not game.steps),
        *([] if game.mode is Mode.DUEL else [hint]),
        Button("Give up", f"game:give-up:{game.id}"),
    ]


def _final_lines(board: Board) -> list[str]:
    game, streak = board.game, board.streak
    lines = ["That game was over already."] if board.is_stale else []
    lines += [verdict(game), *(_review_lines(board.review) if board.review else [])]
    if game.is_voided:
        lines.append("⚠️ An admin has voided this result, so it does not count.")
    if game.status is Status.GAVE_UP or game.steps > game.puzzle.par:
        lines.append(f"At par: {marked_ladder(game.puzzle.ladder)}")
    if streak and streak.length and not board.leftover:
        freezes = f" · {counted(streak.freezes, 'freeze')} in hand" if streak.freezes else ""
        lines.append(f"Streak: {streak.length}{freezes}")
    if board.is_todays and game.daily:
        lines.append(f"-# Next puzzle {relative_time(game.daily.day.ends_at)}")
    return [*lines, *(_duel_lines(board.duel, game) if board.duel else [])]


def _duel_lines(view: DuelView, game: Game) -> list[str]:
    if view.status is DuelStatus.DONE:
        return ["", *outcome_lines(view, leave_out=game)]
    if view.status is DuelStatus.LAPSED:
        return [f"{_rival(view, game)} did not finish, so the duel has lapsed."]
    return [f"Waiting for {_rival(view, game)}. I will post the result."]


def _review_lines(review: Review) -> list[str]:
    slip = review.first_slip
    if slip is None:
        return [f"{strip(review)} Each step brought you closer."] if review.marks else []
    better, played = listed_word(slip.better), listed_word(slip.played)
    return [
        strip(review),
        "-# " + " ".join(f"{emoji} {mark.name.lower()}" for mark, emoji in EMOJI.items()),
        f"At step {slip.step}, {better} was better than {played}.",
    ]


def _onward_buttons(board: Board) -> list[Button]:
    game, daily = board.game, board.game.ranked_in
    if daily is None:
        is_practice = game.mode is Mode.PRACTICE
        return [play_practice("Another", len(game.puzzle.start), game.puzzle.par)] * is_practice
    onward = play_practice("Practice") if board.is_todays else play_daily(daily.server_id)
    return [leaderboard_button(daily.server_id), onward]


def _picture(board: Board) -> Picture:
    game, hint = board.game, board.game.hint
    climb = Climb(
        game.ladder,
        game.puzzle.end,
        is_open=board.is_playable,
        hinted=hint.position if hint and hint.next_word not in game.ladder else None,
        marks=board.review.marks if board.review else (),
    )
    matching = len(climb.target) - differences(game.ladder[-1], climb.target)
    alt_text = (
        f"Tiles from {game.puzzle.start} to the target, {climb.target}. The last word matches it "
        f"in {counted(matching, 'letter')}. The ladder: {', '.join(game.ladder)}."
    )
    return Picture(draw_board(climb), "board.png", alt_text)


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
