"""The letters that a board offers in place of each letter of the current word."""

import json
from collections import Counter
from collections.abc import Container
from itertools import islice

from bot.engine.words import is_plain_word
from bot.features.words.rules.snapshots import split_rulings

MOST_OFFERED = 25  # Discord's limit for a menu.
# With more letters than this most would be left out, and the rest would give the words away.
LARGEST_ALPHABET = 2 * MOST_OFFERED
_COUNTED_AT_ONCE = 20_000  # Counting holds the GIL, so a long list is counted in pieces.


def alphabet_of(snapshot_text: str) -> str:
    """Returns the letters of a puzzle's words, the rarest first."""
    base, rulings = split_rulings(snapshot_text)
    text = json.loads(base.text)["levels"] + "".join(rulings.allowed)
    counts: Counter[str] = Counter()
    for at in range(0, len(text), _COUNTED_AT_ONCE):
        counts.update(text[at : at + _COUNTED_AT_ONCE])
    # Some scripts write vowels as marks, which are letters only after another letter.
    letters = [each for each in counts if is_plain_word(f"a{each}")]
    return "".join(sorted(letters, key=lambda letter: (counts[letter], letter)))


def needs_words(alphabet: str) -> bool:
    """Whether `letters_to_offer` must look words up, to choose which letters to leave out."""
    return MOST_OFFERED + 1 < len(alphabet) <= LARGEST_ALPHABET


def letters_to_offer(word: str, alphabet: str, accepted: Container[str]) -> list[str]:
    """Returns the letters for each place, or none at all if that would hide a step.

    Where there are too many, the rarest that make no word in that place are left out.
    """
    if len(alphabet) > LARGEST_ALPHABET:
        return []
    offers = [_letters_at(place, word, alphabet, accepted) for place in range(len(word))]
    return offers if all(len(letters) <= MOST_OFFERED for letters in offers) else []


def _letters_at(place: int, word: str, alphabet: str, accepted: Container[str]) -> str:
    letters = alphabet.replace(word[place], "")
    before, after = word[:place], word[place + 1 :]
    useless = (letter for letter in letters if before + letter + after not in accepted)
    for letter in islice(useless, max(0, len(letters) - MOST_OFFERED)):
        letters = letters.replace(letter, "")
    return letters
