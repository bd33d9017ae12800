"""Which senses are fit to show, going by the words in them."""

import re
from collections.abc import Set

_UNFIT = re.compile(
    r"""\b(offensive\ (term|name|word)|derogat|disparag|pejorativ|slur\b|vulgar|obscen|contemptuous
    \ (term|name)|term\ of\ (abuse|contempt|reproach)|in\ contempt|sexual\ (interc|activ|relat|des)
    |sexually|have\ sex|copulat|masturbat|genital|penis|vagina|testic|erotic|prostitut|promiscu
    |lewd|harlot|strumpet|whor(e|ish)|unattractive\ (wom|girl)|retard(ed|ation)|subnormal
    |street\ name|negro|caucasoid|mongol(oid|ism))""",
    re.IGNORECASE | re.VERBOSE,
)
# What a dictionary of 1913 says on these subjects is seldom fit to repeat.
_DATED = re.compile(
    r"""\b(savages?|barbar\w+|unciviliz\w+|heathens?|pagans?|infidels?|races?\ of|tribes?|natives
    |aborigin\w+|half-\w*(breed|caste)|mulatto\w*|colored\ (p|m|w)\w+|indians|jews?|g[iy]ps(y|ies)
    |mohammedans?|mahometans?|hindoos?|chinam[ae]n|e[sk]+[qu]*im\w+|hottentots?|papists?|popish|slaves?
    |wench\w*|wanton\w*|slattern\w*|slut\w*|hussy|mistress|concubines?|paramours?|bawd\w*|lust\w*
    |effemina\w+|idiots?|imbeciles?|lunatics?|cripples?|deformed|dwarf|sexual|venereal|unchaste)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_fit(gloss: str, rude_words: Set[str], *, is_old: bool) -> bool:
    if _UNFIT.search(gloss) or (is_old and _DATED.search(gloss)):
        return False
    return rude_words.isdisjoint(re.findall(r"[a-z]+", gloss.lower()))
