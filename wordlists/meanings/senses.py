"""A sense of a word, as both dictionaries give it."""

from dataclasses import dataclass
from enum import Enum, auto


class Part(Enum):
    """A part of speech."""

    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Sense:
    """`uses` is how often WordNet's tagged texts have the word in this sense."""

    part: Part
    gloss: str
    uses: int = 0
