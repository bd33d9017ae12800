"""A player's private board."""

import re

from bot.chat.markup import code, defined, listed_word, marked_ladder, name, relative_time
from bot.chat.messages.buttons import DANGER, PRIMARY, open_game, play_daily, play_practice
from bot.chat.messages.duels import GONE, outcome_lines
from bot.chat.messages.guesses import fault_in
from bot.chat.messages.leaderboards import leaderboard_button
from bot.chat.messages.reply import Button, Picture, Reply
from bot.chat.messages.wording import (
    EMOJI,
    game_name,
    ladder_line,
    puzzle_line,
    short_date,
    strip,
    verdict,
)
from bot.core.coach import Caveats, Review
from bot.core.duel import DuelStatus
from bot.core.game import Game, Hint, Mode, Status
from bot.core.phrases import counted
from bot.core.scoring import COST_OF_HINT
from bot.engine.words import differences
from bot.render.board import Climb, draw_board
from bot.render.style import can_draw
from bot.services.boards import Board, DuelView

GUESS_BUTTON = re.compile(r"game:guess:(?P<game>\d+)")
UNDO_BUTTON = re.compile(r"game:undo:(?P<game>\d+):(?P<version>\d+)")
HINT_BUTTON = re.compile(r"game:hint:(?P<game>\d+):(?P<version>\d+)")
GIVE_UP_BUTTON = re.compile(r"game:give-up:(?P<game>\d+)")
CONFIRM_BUTTON = re.compile(r"game:really-give-up:(?P<game>\d+)")
SHARE_BUTTON = re.compile(r"game:share:(?P<game>\d+)")


def board_message(board: Board, with_picture: bool) -> Reply:
    """A tile takes milliseconds to draw the first time, so call this in a thread."""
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
        share = Button("Share", f"game:share:{game.id}", style=PRIMARY)
        buttons = [share] if game.is_shareable else []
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
        word = (listed_word if mistake.is_listed_word else code)(mistake.word)
        lines.append(f"⚠️ {word} {fault_in(mistake, listed_word(mistake.previous))}.")
    elif turn and not turn.added:
        lines.append("You have played that already.")
    elif board.is_stale:
        lines.append("That board was out of date, so I changed nothing. This is your game now.")
    if game.hint and board.caveats:
        lines.append(f"💡 {_advice(game, game.hint, board.caveats)}")
    facts = [
        f"{counted(game.steps, 'step')} so far" if game.steps else "Change one letter",
        counted(game.hints, "hint") if game.hints else "",
        f"a hint costs {counted(COST_OF_HINT, 'point')}" if game.ranked_in else "",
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
        *([hint] if game.has_hints else []),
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
