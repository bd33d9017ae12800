"""Which senses are fit to show, going by the words in them."""

import re
from collections.abc import Set

# A meaning is shown without escaping, so it has nothing that Markdown or HTML would read.
_MARKUP = re.compile(r"[][*_~`|<>@#&\\]")


def _any_of(*groups: str) -> re.Pattern[str]:
    """Each group is patterns with commas between them. A pattern matches the start of a word."""
    return re.compile(rf"\b({'|'.join(groups).replace(', ', '|')})", re.IGNORECASE)


_UNFIT = _any_of(
    "offensive (term|name|word), derogat, disparag, pejorativ, vulgar, obscen, uncomplimentary",
    "(contemptuous|dismissive) (term|name), (term|name|word) of (abuse|contempt|reproach)",
    "sexual (interc|activ|relat|des), sexually, have sex, copulat, masturbat, erotic, lewd",
    "genital, penis, vagina, testic, prostitut, promiscu, harlot, strumpet, whor(e|ish)",
    "(unattractive|ugly|scolding|malicious|dirty|untidy) .*(woman|girl), (woman's|female) body",
    "retard(ed|ation), subnormal, mentally irregular, street name, slang term for a",
    "negro, caucasoid, mongol(oid|ism), moslem, infidel",
)
# What a dictionary of 1913 says on these subjects is seldom fit to repeat.
_DATED = _any_of(
    r"savage, barbar, unciviliz, heathen, pagan, races?\b, tribe, natives, aborigin, slave",
    r"half-\w*(breed|caste), mulatto, colored [pmw], indians, jews?\b, g[iy]ps[yi], chinam[ae]n",
    "mohammedan, mahometan, hindoo, eskimo, esquimau, hottentot, papist, popish, in contempt",
    r"wench, wanton, slattern, slut, hussy, mistress, concubine, paramour, bawd, lust(ful|s?\b)",
    r"effemina, sexual, venereal, unchaste, idiot, imbecil, lunatic, cripple, deformed, dwarf\b",
)


def is_fit(gloss: str, rude_words: Set[str], *, is_old: bool) -> bool:
    if _MARKUP.search(gloss) or _UNFIT.search(gloss) or (is_old and _DATED.search(gloss)):
        return False
    return rude_words.isdisjoint(re.findall(r"[a-z]+", gloss.lower()))
