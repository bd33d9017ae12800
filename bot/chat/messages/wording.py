"""How games are named and their results put, the same on every message."""

from bot.chat.markup import headline, marked_ladder
from bot.core.calendar import Day
from bot.core.coach import Mark, Review
from bot.core.figures import GAVE_UP, Spread
from bot.core.game import Game, Status
from bot.core.phrases import counted
from bot.core.scoring import points
from bot.engine.puzzles import Puzzle
from bot.engine.words import ARROW

# Three shapes, so that the strip reads without colour.
EMOJI = {Mark.CLOSER: "🟩", Mark.LEVEL: "🟡", Mark.FURTHER: "🔻"}


def game_name(game: Game) -> str:
    number = f" #{game.daily.day.number}" if game.daily else ""
    return f"**{game.mode.title()}{number}**"


def short_date(day: Day) -> str:
    return f"{day.date:%a} {day.date.day} {day.date:%b}"


def puzzle_line(puzzle: Puzzle) -> str:
    return f"{headline(puzzle.start, puzzle.end)} · par {puzzle.par}"


def ladder_line(game: Game) -> str:
    return marked_ladder(game.ladder) + ("" if game.status is Status.SOLVED else f"{ARROW}…")


def spread_line(spread: Spread) -> str:
    bands = [(count, band) for band, count in spread.bands().items() if count]
    return " · ".join(f"{n:,} {band if band == GAVE_UP else f'at {band}'}" for n, band in bands)


def strip(review: Review) -> str:
    return "".join(EMOJI[mark] for mark in review.marks)


def verdict(game: Game) -> str:
    """Of a finished game. It holds none of its words."""
    score = (
        f": **{counted(points(game), 'point')}**" if game.ranked_in and not game.is_voided else ""
    )
    if game.status is Status.GAVE_UP:
        return f"You gave up{score}."
    over = game.steps - game.puzzle.par
    against_par = f"{over} over par" if over else "at par"
    hints = f", with {counted(game.hints, 'hint')}" if game.hints else ""
    return f"🎉 Solved in {game.steps} steps, {against_par}{hints}{score}."
