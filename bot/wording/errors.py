"""Messages for the errors of the engine and the word-list reader."""

from bot.errors import (
    InputError,
    LengthMismatchError,
    Limit,
    LimitError,
    NoPuzzleError,
    QueryError,
    QueryFault,
    UnknownWordError,
)
from bot.locales import _, ngettext, one_of, using
from bot.locales.catalogues import ENGLISH
from bot.prefixes import MAX_PREFIX_LENGTH
from bot.wordfiles.errors import UnreadableError
from bot.wording.style import LIBRARY, Quote, Style


def explain(error: InputError, style: Style) -> str:
    quote = style.quote
    match error:
        case UnknownWordError():
            return _unknown_word(error, quote)
        case LengthMismatchError():
            return ngettext(
                "{first} has {n} letter and {second} has {other}. Use words of the same length, "
                "or the edits option, which lets a step add or drop a letter.",
                "{first} has {n} letters and {second} has {other}. Use words of the same length, "
                "or the edits option, which lets a step add or drop a letter.",
                len(error.first),
                first=quote(error.first),
                second=quote(error.second),
                other=len(error.second),
            )
        case LimitError():
            return _beyond_limit(error)
        case QueryError():
            return _bad_query(error, quote)
        case NoPuzzleError():
            return _no_puzzle(error)
        case UnreadableError():
            from bot.wording.wordfiles import why_unreadable  # Kept out of a command's start-up.

            return why_unreadable(error, style)
    return ValueError.__str__(error)  # A front end has worded it already.


def in_english(error: InputError) -> str:
    with using(ENGLISH):
        return explain(error, LIBRARY)


def _unknown_word(error: UnknownWordError, quote: Quote) -> str:
    word = "*" * len(error.word) if error.is_blocked else error.word
    sentences = [_("{word} is not in the word list.", word=quote(word))]
    match error.lengths:
        case [only]:
            sentences.append(
                ngettext("Its words have {n} letter.", "Its words have {n} letters.", only)
            )
        case [fewest, *_others, most]:
            sentences.append(
                _("Its words have {fewest} to {most} letters.", fewest=fewest, most=most)
            )
    if error.suggestions:
        words = one_of([quote(each) for each in error.suggestions])
        sentences.append(_("Did you mean {words}?", words=words))
    return " ".join(sentences)


def _beyond_limit(error: LimitError) -> str:
    match error.limit:
        case Limit.LINKS if error.length:
            return _(
                "The list is too dense. Its {length}-letter words make {found:,} pairs of "
                "neighbors, and the limit is {most:,}.",
                length=error.length,
                found=error.found,
                most=error.most,
            )
        case Limit.LINKS:
            return _(
                "The list is too dense. Its words make {found:,} pairs of neighbors, "
                "and the limit is {most:,}.",
                found=error.found,
                most=error.most,
            )
        case Limit.BRANCHES:
            return _(
                "There are too many ladders between those words to rank. "
                "Try words that are closer together."
            )
        case Limit.STEPS:
            return _("That ladder has over {most:,} steps, which is the limit.", most=error.most)


def _bad_query(error: QueryError, quote: Quote) -> str:
    text = quote(error.text)
    name = {"start": _("the start"), "end": _("the end")}.get(error.argument, error.argument)
    match error.fault:
        case QueryFault.NEEDS_TWO_WORDS:
            return _("I need two words.")
        case QueryFault.OPTIONS_FIRST:
            return _("Put the two words first, and the options after them.")
        case QueryFault.UNKNOWN_OPTION:
            return _("{text} is not an option.", text=text)
        case QueryFault.EXTRA_WORD:
            return _("{text} is not an option. Give two words, and then any options.", text=text)
        case QueryFault.NOTHING_TO_AVOID:
            return _('I need at least one word after "avoid".')
        case QueryFault.NO_WORD:
            return _("I need a word for {argument}.", argument=name)
        case QueryFault.SEVERAL_WORDS:
            return _("I need just one word for {argument}, not {text}.", argument=name, text=text)


def _no_puzzle(error: NoPuzzleError) -> str:
    length, par = error.length, error.par
    if error.found and par:
        shortage = ngettext(
            "This list makes only {n} puzzle of {length} letters at par {par}.",
            "This list makes only {n} puzzles of {length} letters at par {par}.",
            error.found,
            length=length,
            par=par,
        )
    elif error.found:
        shortage = ngettext(
            "This list makes only {n} puzzle of {length} letters for the daily.",
            "This list makes only {n} puzzles of {length} letters for the daily.",
            error.found,
            length=length,
        )
    elif par is not None:
        shortage = _(
            "This list makes no playable puzzle of {length} letters at par {par}.",
            length=length,
            par=par,
        )
    else:
        shortage = _("This list makes no playable puzzle of {length} letters.", length=length)
    offers = [_("{size:,} at par {par}", size=n, par=each) for each, n in error.on_offer.items()]
    if not offers:
        return shortage + " " + _("Try another length.")
    listed = ", ".join(offers)
    if error.found:
        advice = _("Ask for fewer, or choose a par. Puzzles available: {offers}.", offers=listed)
    else:
        advice = _("Puzzles available: {offers}.", offers=listed)
    return f"{shortage} {advice}"


def prefix_rule() -> str:
    return _(
        "A prefix has 1 to {most} characters, with no backtick or @, "
        "and does not begin with a slash.",
        most=MAX_PREFIX_LENGTH,
    )
