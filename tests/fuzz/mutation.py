"""Seeded damage to good input. `make fuzz` makes every test try 100 times as much."""

import os

EFFORT = int(os.environ.get("WORDLADDER_TEST_FUZZ", "1"))

PIECES = [
    *" \t\n,;:=|/\\-+.*_~`'\"#@<>()[]{}%$&?!0",
    *"\0\r\x1b\x85\xa0\u200b\u202e\u2028\ufeff\u0301\ufe0f",
    *"ßİıǆﬃéñ語ש😀𝐜Ｃ²½٣①→…",
    *("0", "-1", "1.5", "1e999", "nan", "inf"),
    *("9" * 18, "9" * 19, "9" * 40, "0x10", "1_0", "1,000"),
    *("||", "**", "```", "<@1>", "<#1>", "<@&1>", "<:a:1>", "[a](https://example.com)"),
    *("{0}", "%s", "null", "true", "[]", "{}", '"\\ud800"'),
    *("to", "from", "none", "cold", "warm", "word", "count"),
]


def mutated(text, rng, longest, others=()):
    """Makes a few edits in text or bytes. `others` are more inputs to take parts from."""
    pieces = PIECES if isinstance(text, str) else [*map(str.encode, PIECES), b"\xff", b"\xc3"]
    for _ in range(rng.choice([1, 1, 2, 3, 6])):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice([0, 0, 1, 2, 5, len(text)]))
        other = rng.choice(others or [text])
        at = rng.randint(0, len(other))
        choices = [
            text[:0],
            rng.choice(pieces),
            other[at : at + rng.randint(1, 20)],
            text[start:end].upper(),
            (text[start:end] or rng.choice(pieces))[:20] * rng.choice([2, 30, longest]),
        ]
        [new] = rng.choices(choices, [3, 8, 3, 1, 2])
        text = text[:start] + new[: max(0, longest - len(text))] + text[end:]
    return text
