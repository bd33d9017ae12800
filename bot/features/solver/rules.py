"""Working out the answers to `ladder`, `neighbors` and `define`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.engine import solver
from bot.engine.lexicon import Lexicon
from bot.engine.query import Query
from bot.engine.route_map import RouteMap, route_map
from bot.engine.solver import Obstacle, Solution
from bot.engine.suggest import completions
from bot.engine.tokens import cased_for, in_letters_of, one_word, spelled_for
from bot.engine.words import masked, mentions
from bot.errors import UsageError

MAX_AVOIDED = 20

# A ladder query, or the word whose neighbors are wanted.
Question = Query | str


@dataclass(eq=False)
class TooManyAvoidedError(UsageError):
    count: int


@dataclass(frozen=True, slots=True)
class LadderPage:
    """One of the shortest ladders. `query` avoids listed words only; `ignored` has the others."""

    query: Query
    ladder: list[str]
    page: int
    count: int
    rare: frozenset[str]
    needs_rare_word: bool
    everyday_ladder: list[str]
    ignored: list[str]
    language: str


@dataclass(frozen=True, slots=True)
class Neighbors:
    word: str
    everyday: list[str]
    rare: list[str]
    language: str


@dataclass(frozen=True, slots=True)
class Definition:
    word: str
    meaning: str | None
    is_rude: bool
    language: str


def validated(query: Query, lexicon: Lexicon) -> Query:
    """Checks the query, and drops unlisted words from `avoid`, so that it is safe to repeat."""
    solver.check_query(lexicon, query)
    return _avoiding_listed_words(query, lexicon)


def _avoiding_listed_words(query: Query, lexicon: Lexicon) -> Query:
    if len(query.avoid) > MAX_AVOIDED:
        raise TooManyAvoidedError(len(query.avoid))
    return query._replace(avoid=tuple(word for word in query.avoid if word in lexicon))


def ladder_page(asked: Query, page: int, lexicon: Lexicon) -> LadderPage | Obstacle:
    query = _avoiding_listed_words(asked, lexicon)
    solution = Solution(lexicon, query)
    if not solution.count:
        return solution.obstacle()
    page = min(page, solution.count - 1)  # The word list may have changed since page 1.
    ladder = next(islice(solution.ladders(), page, None))
    needs_rare_word = not all(map(lexicon.is_everyday, set(solution.best) - set(query.stops)))
    return LadderPage(
        query,
        ladder,
        page,
        solution.count,
        rare=frozenset(word for word in ladder if not lexicon.is_everyday(word)) - lexicon.quiet,
        needs_rare_word=needs_rare_word,
        everyday_ladder=(
            Solution(lexicon, query._replace(everyday=True)).best if needs_rare_word else []
        ),
        ignored=[masked(word, lexicon.blocked) for word in asked.avoid if word not in lexicon],
        language=lexicon.language,
    )


def map_of(query: Query, lexicon: Lexicon) -> RouteMap | Obstacle:
    solution = Solution(lexicon, query)
    return route_map(solution, query.options) if solution.count else solution.obstacle()


def neighbors_of(word: str, lexicon: Lexicon) -> Neighbors:
    found = solver.neighbors(lexicon, word)
    everyday = [other for other in found if lexicon.is_everyday(other)]
    rare = [other for other in found if not lexicon.is_everyday(other)]
    return Neighbors(word, everyday, rare, lexicon.language)


def spelled(question: Question, lexicon: Lexicon) -> Question:
    spell = partial(spelled_for, lexicon)
    return spell(question) if isinstance(question, str) else question.respelled(spell)


def completions_of(typed: str, start: str, limit: int, lexicon: Lexicon) -> list[str]:
    """If the ladder has its `start`, the words are as long as that."""
    length = len(spelled_for(lexicon, start)) or None
    return completions(lexicon, in_letters_of(lexicon, typed), length, limit)


def definition_of(
    typed: str, meaning_of: Callable[[str, str], str | None], lexicon: Lexicon
) -> Definition:
    """A meaning that has a blocked word in it is left out."""
    word = spelled_for(lexicon, one_word(cased_for(lexicon.language, typed), "define"))
    solver.require_word(lexicon, word)
    is_rude = word in lexicon.quiet
    meaning = None if is_rude else meaning_of(word, lexicon.language)
    if meaning and mentions(meaning, lexicon.blocked):
        meaning = None
    return Definition(word, meaning, is_rude, lexicon.language)
