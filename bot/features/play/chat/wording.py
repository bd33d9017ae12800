"""The wording of games' names and results, shared by every message."""

from bot.chat.markup import headline, listed_word, marked_ladder, name
from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import ARROW, differences
from bot.features.play.rules.coach import Mark, Review
from bot.features.play.rules.errors import NoLadderError
from bot.features.play.rules.game import LONGEST_TITLE, Daily, Game, Status, points
from bot.features.play.rules.moves import MAX_STEPS, Fault, Mistake
from bot.features.play.rules.trail import Pause
from bot.features.play.wording import (
    STAR,
    against_par,
    difficulty_name,
    mode_name,
)
from bot.locales import N_, _, amounts, ngettext
from bot.locales.dates import short_date
from bot.wording.obstacles import why_no_ladder

# Three shapes, so that the strip reads without colour.
EMOJI = {Mark.CLOSER: "🟩", Mark.LEVEL: "🟡", Mark.FURTHER: "🔻"}
UNDO, HINT = "↩️", "💡"
MOST_IN_A_ROW = 3


def game_name(game: Game) -> str:
    return f"**{mode_name(game)}**"


def puzzle_line(puzzle: Puzzle) -> str:
    pair = headline(puzzle.start, puzzle.end, puzzle.language)
    return f"{pair} · {_('par {par}', par=puzzle.par)}"


def date_and_difficulty(daily: Daily | None, puzzle: Puzzle) -> list[str]:
    facts = [short_date(daily.day.date) if daily else None, difficulty_name(puzzle)]
    return [fact for fact in facts if fact]


def title_lines(daily: Daily | None) -> list[str]:
    return [f"📌 {name(daily.title, LONGEST_TITLE)}"] if daily and daily.title else []


def ladder_line(game: Game) -> str:
    onward = "" if game.status is Status.SOLVED else f"{ARROW}…"
    return marked_ladder(game.ladder, game.language) + onward


def emoji_strip(review: Review) -> str:
    return "".join(EMOJI[mark] for mark in review.marks)


def story_strip(game: Game, review: Review) -> str:
    """Adds each undo and hint to the marks, at the rung where it was taken."""
    pauses = game.trail or [Pause() for _word in game.ladder]
    marks = [*(EMOJI[mark] for mark in review.marks), ""]
    strip = "".join(
        _repeated(UNDO, pause.undos) + _repeated(HINT, pause.hints) + mark
        for pause, mark in zip(pauses, marks, strict=True)
    )
    return f"{strip} {STAR}" if game.has_star else strip


def _repeated(emoji: str, count: int) -> str:
    return emoji * count if count <= MOST_IN_A_ROW else f"{emoji}×{count}"


def verdict(game: Game) -> str:
    """How a finished game went, without any of its words."""
    is_scored = game.ranked_in is not None and not game.is_voided
    score = amounts.points(points(game))
    if game.status is Status.GAVE_UP:
        return _("You gave up: **{points}**.", points=score) if is_scored else _("You gave up.")
    return _(
        _SOLVED[bool(game.hints), is_scored],
        steps=amounts.steps(game.steps),
        against_par=against_par(game),
        hints=amounts.hints(game.hints),
        points=score,
    )


# The key is (took hints, is scored).
_SOLVED = {
    (False, False): N_("🎉 Solved in {steps}, {against_par}."),
    (False, True): N_("🎉 Solved in {steps}, {against_par}: **{points}**."),
    (True, False): N_("🎉 Solved in {steps}, {against_par}, with {hints}."),
    (True, True): N_("🎉 Solved in {steps}, {against_par}, with {hints}: **{points}**."),
}


def mistake_line(mistake: Mistake, word: str, previous: str) -> str:
    """Says what was wrong with a guess. `word` and `previous` are how to refer to the two words."""
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return ngettext(
                "⚠️ {word} has {n} letter, not {length}.",
                "⚠️ {word} has {n} letters, not {length}.",
                len(mistake.word),
                word=word,
                length=len(mistake.previous),
            )
        case Fault.NOT_A_WORD:
            return _("⚠️ {word} is not in the word list.", word=word)
        case Fault.ALREADY_PLAYED:
            return _("⚠️ {word} is in your ladder already. Undo takes you back.", word=word)
        case Fault.NOT_ONE_STEP:
            return ngettext(
                "⚠️ {word} changes {n} letter of {previous}, and a step changes one.",
                "⚠️ {word} changes {n} letters of {previous}, and a step changes one.",
                differences(mistake.previous, mistake.word),
                word=word,
                previous=previous,
            )
        case Fault.TOO_MANY_STEPS:
            return _(
                "⚠️ {word} would be step {step}, and {most} is the most. Undo some.",
                word=word,
                step=MAX_STEPS + 1,
                most=MAX_STEPS,
            )


def no_ladder(error: NoLadderError) -> str:
    return why_no_ladder(error.obstacle, listed_word)
