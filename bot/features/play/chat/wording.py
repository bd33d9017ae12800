"""The parts of a game that several messages show, in Markdown."""

from collections.abc import Sequence

from bot.chat.markup import code, defined, headline, listed_word, marked_ladder, name, relative_time
from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import ARROW
from bot.features.play.rules.coach import Mark, Review
from bot.features.play.rules.errors import NoLadderError
from bot.features.play.rules.game import LONGEST_TITLE, Daily, Game, Status
from bot.features.play.rules.trail import RungHistory
from bot.features.play.rules.view import BoardView, CrowdView, Table
from bot.features.play.wording import STAR, difficulty_name
from bot.locales import _
from bot.locales.dates import short_date
from bot.wording.obstacles import why_no_ladder

# Three shapes, so that the strip reads without colour.
EMOJI = {Mark.CLOSER: "🟩", Mark.LEVEL: "🟡", Mark.FURTHER: "🔻"}
UNDO, HINT = "↩️", "💡"
MOST_IN_A_ROW = 3
MOST_SHARES = 12


class Markdown:
    is_compact = True

    def word(self, word: str, language: str, is_linked: bool = False) -> str:
        quoted = listed_word(word, language)
        return defined(word, language, quoted) if is_linked else quoted

    def typed(self, text: str, language: str) -> str:
        return code(text)

    def text(self, text: str) -> str:
        return name(text, len(text))

    def name(self, text: str) -> str:
        return name(text)

    def strong(self, text: str) -> str:
        return f"**{text}**"

    def ladder(self, ladder: Sequence[str], language: str) -> str:
        return marked_ladder(ladder, language)

    def time(self, moment: int) -> str:
        return relative_time(moment)


def table_lines(table: Table) -> list[str]:
    """Gives a ranked row a line of its own, and joins unranked ones into one."""
    if all(row.rank is None for row in table.rows):
        cells = " · ".join(f"{row.name} {row.score}" for row in table.rows)
        return [table.footer, f"-# {cells}"] if cells else [table.footer]
    lines = []
    for row in table.rows:
        text = f"{row.name} · {row.score}"
        lines.append(f"`{row.rank}` **{text}**" if row.is_own else f"`{row.rank}` {text}")
    return [*lines, f"-# {table.footer}"]


def crowd_steps(crowd: CrowdView) -> str:
    amounts = [step.amount for step in crowd.steps]
    shown = [*amounts[:MOST_SHARES], "…"] if len(amounts) > MOST_SHARES else amounts
    # On the caption's line, a phone would wrap the list in its middle.
    return f"👥 {crowd.caption}\n{' · '.join(shown)}".rstrip()


def puzzle_line(puzzle: Puzzle) -> str:
    pair = headline(puzzle.start, puzzle.end, puzzle.language)
    return f"{pair} · {_('par {par}', par=puzzle.par)}"


def date_and_difficulty(daily: Daily | None, puzzle: Puzzle) -> list[str]:
    facts = [short_date(daily.day.date) if daily else None, difficulty_name(puzzle)]
    return [fact for fact in facts if fact]


def title_lines(title: str | None) -> list[str]:
    return [f"📌 {name(title, LONGEST_TITLE)}"] if title else []


def ladder_line(game: Game | BoardView) -> str:
    onward = "" if game.status is Status.SOLVED else f"{ARROW}…"
    return marked_ladder(game.ladder, game.language) + onward


def titled_ladder(title: str, ladder: str, is_hidden: bool) -> str:
    return _("{title}: {ladder}", title=title, ladder=f"||{ladder}||" if is_hidden else ladder)


def story_strip(game: Game, review: Review) -> str:
    """Adds each undo and hint to the marks, at the rung where it was taken."""
    rungs = game.trail or [RungHistory() for _word in game.ladder]
    marks = [*(EMOJI[mark] for mark in review.marks), ""]
    strip = "".join(
        _repeated(UNDO, rung.undos) + _repeated(HINT, rung.hints) + mark
        for rung, mark in zip(rungs, marks, strict=True)
    )
    return f"{strip} {STAR}" if game.has_star else strip


def _repeated(emoji: str, count: int) -> str:
    return emoji * count if count <= MOST_IN_A_ROW else f"{emoji}×{count}"


def no_ladder(error: NoLadderError) -> str:
    return why_no_ladder(error.obstacle, listed_word)
