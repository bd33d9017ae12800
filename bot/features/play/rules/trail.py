"""The undos and hints taken at each rung of a game. It holds no word."""

from typing import NamedTuple


class RungHistory(NamedTuple):
    """What a player did on a rung, or on later ones that they then took back."""

    undos: int = 0
    hints: int = 0


Trail = tuple[RungHistory, ...]


def after_climb(trail: Trail, old: tuple[str, ...], new: tuple[str, ...]) -> Trail:
    """Follows a change of ladder. Each rung that is dropped is an undo, even by retyping.

    >>> after_climb((RungHistory(), RungHistory(hints=1)), ("cold", "bold"), ("cold", "cord"))
    (RungHistory(undos=1, hints=1), RungHistory(undos=0, hints=0))
    """
    kept = 1
    while kept < min(len(old), len(new)) and old[kept] == new[kept]:
        kept += 1
    merged = trail[kept - 1 :]
    undos = sum(rung.undos for rung in merged) + len(old) - kept
    fork = RungHistory(undos, sum(rung.hints for rung in merged))
    return (*trail[: kept - 1], fork, *(RungHistory() for _word in new[kept:]))


def after_hint(trail: Trail) -> Trail:
    return (*trail[:-1], trail[-1]._replace(hints=trail[-1].hints + 1))


def pack(trail: Trail) -> str:
    """The text is stored, so keep its form."""
    return " ".join(f"{undos},{hints}" for undos, hints in trail)


def unpack(text: str) -> Trail:
    return tuple(RungHistory(*map(int, rung.split(","))) for rung in text.split())
