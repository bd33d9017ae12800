"""What the headers of tables are called."""

import re
import unicodedata

# Headers, as `header_key` gives them. The earlier of two word headers wins.
WORD_HEADERS = (
    *("word", "words", "wordlist", "wordform", "palabra", "palabras", "mot", "mots", "wort"),
    *("worter", "parola", "parole", "palavra", "palavras", "woord", "woorden", "ord", "słowo"),
    *("slovo", "слово", "ngram", "headword", "term", "terms", "token", "spelling", "ortho"),
    *("lemma", "entry", "vocabulary"),
)
COUNT_HEADER = re.compile(
    r"(word|total|raw|log|of|numberof)?(counts?|fre[qck]\w*|occurr?ences|ocurrencias|zipf\w*)"
    r"|n|hits|uses|total|weight|popularity|ha[ue]+figkeit|anzahl|conteo|частота"
)
RANK_HEADER = re.compile(r"(word|freq(uency)?)?(rank|ranking|rang|rango)|freq(uency)?order")
_OTHER_HEADER = re.compile(
    r"id|no|nr|index|number|length|letters|pos|partofspeech|type|class|category|tags?|level|notes?"
    r"|defini\w+|def|meaning|gloss|description|examples?|translation|synonyms?|score|points|source"
    r"|language|date|answer|clue|hint|front|back|english|spanish|french|german"
)


def header_key(cell: str) -> str:
    """
    >>> header_key(" Wörter (list) ")
    'worterlist'
    """
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", cell.lower())))


def is_known_header(cell: str) -> bool:
    key = header_key(cell)
    is_known = key in WORD_HEADERS or any(
        pattern.fullmatch(key) for pattern in (COUNT_HEADER, RANK_HEADER, _OTHER_HEADER)
    )
    return cell == "#" or (is_known and not any(map(str.isdigit, cell)))
