"""Elo ratings for players and puzzles, and drawing a puzzle that suits a player."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.familiarity import FAMILIAR_LEVEL
from bot.engine.graph import shortest_layers
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.difficulty import surprise
from bot.engine.puzzles.pool import Puzzle
from bot.errors import NoPuzzleError
from bot.features.play.rules.drawing import CasualDraw, Drawn
from bot.features.play.rules.game import Game
from bot.features.words.rules.vocabulary import Vocabulary

FIRST_RATING, LOWEST_RATING, HIGHEST_RATING = 1400, 600, 3000
PUZZLE_BASE, PER_STEP, PER_BIT = 600, 110, 80
# A player is expected to win 70% of the puzzles that are this far below their rating.
HEAD_START = 150
# Elo's K factor, the most that one game can move a rating. It shrinks with each loss.
FIRST_K, LOWEST_K = 400, 50
# A draw ends at a puzzle this close to the rating that it wants, or else after so many.
CLOSE_ENOUGH, MOST_CANDIDATES = 40, 16
USUAL_BITS_PER_STEP = 0.9


class Rating(NamedTuple):
    value: int = FIRST_RATING
    losses: int = 0

    def after(self, puzzle_rating: int, has_won: bool) -> "Rating":
        expected = 1 / (1 + 10 ** ((puzzle_rating - self.value) / 400))
        k = max(LOWEST_K, FIRST_K / (1 + self.losses))
        value = self.value + round(k * (has_won - expected))
        return Rating(min(max(value, LOWEST_RATING), HIGHEST_RATING), self.losses + (not has_won))


class RatedGame(NamedTuple):
    """`rating` is the player's after the game. It and `change` are None until the finish."""

    puzzle_rating: int
    rating: int | None
    change: int | None


class Candidate(NamedTuple):
    """`is_repeat` means that the player has had its pair lately, and may know the answer."""

    drawn: Drawn
    rating: int
    is_repeat: bool


def is_win(game: Game) -> bool:
    return game.is_at_par and not game.hints


def puzzle_rating(puzzle: Puzzle, lexicon: Lexicon) -> int:
    familiar = lexicon.graph(len(puzzle.start), typed=set()).where(
        lambda words: {word for word in words if lexicon.level(word) <= FAMILIAR_LEVEL}
    )
    bits = surprise(familiar, shortest_layers(familiar, puzzle.start, puzzle.end))
    return round(PUZZLE_BASE + PER_STEP * puzzle.par + PER_BIT * bits)


def draw_for(player_rating: int, asked: CasualDraw, words: Vocabulary) -> Candidate:
    """Draws a few puzzles and takes the one that suits best, preferring any that is no repeat.

    After one that is too easy it tries a higher par, and after one too hard a lower.
    """
    pool, wanted = words.playable_pool(asked.length), player_rating - HEAD_START
    pars = [par for par, pairs in pool.by_par.items() if pairs]
    aim = (wanted - PUZZLE_BASE) / (PER_STEP + PER_BIT * USUAL_BITS_PER_STEP)

    def candidate(par: int | None) -> Candidate:
        drawn = replace(asked, par=par).draw(words)
        start, end = sorted([drawn.puzzle.start, drawn.puzzle.end])
        rating = puzzle_rating(drawn.puzzle, pool.lexicon)
        return Candidate(drawn, rating, is_repeat=(start, end) in asked.seen)

    found: list[Candidate] = []
    while pars and len(found) < MOST_CANDIDATES:
        par = min(pars, key=lambda each: abs(each - aim))
        try:
            found.append(latest := candidate(par))
        except NoPuzzleError:  # Each puzzle at this par would give away an open one.
            pars.remove(par)
            continue
        if latest.is_repeat:  # Only a par with no fresh pair gives a repeat.
            pars.remove(par)
        elif abs(latest.rating - wanted) <= CLOSE_ENOUGH:
            break
        aim = par + (1 if latest.rating < wanted else -1)
    if not found:
        return candidate(None)  # This raises the error that says why there is no puzzle.
    return min(found, key=lambda each: (each.is_repeat, abs(each.rating - wanted)))
