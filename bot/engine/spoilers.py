"""Which questions to the solver would give a puzzle away."""

from bot.engine.query import Query
from bot.engine.words import differences, with_a_letter_dropped


def touches(question: Query | str, start: str, end: str) -> bool:
    """Whether answering would give the puzzle away. A string asks for that word's neighbors."""
    if isinstance(question, str):
        return question in (start, end)
    if start in question.stops or end in question.stops:
        return True
    return any(
        within_a_step(first, start, question.edits) and within_a_step(last, end, question.edits)
        for first, last in [(question.start, question.end), (question.end, question.start)]
    )


def within_a_step(first: str, second: str, edits: bool = False) -> bool:
    if len(first) == len(second):
        return differences(first, second) <= 1
    shorter, longer = sorted([first, second], key=len)
    return edits and shorter in with_a_letter_dropped(longer)
