"""A game in the page's words. They are plain text, and shorter than chat's."""

from collections.abc import Iterable

from bot.engine.words import clip, differences
from bot.features.hunts import wording as hunts
from bot.features.play.rules.coach import Caveats, Clues, Review
from bot.features.play.rules.game import COST_OF_HINT, Game, Hint, Mode, Status
from bot.features.play.rules.moves import MAX_STEPS, Fault, Turn
from bot.features.play.wording import against_par, longer_way, why_no_clue
from bot.features.webboard.rules import Climber
from bot.locales import _, amounts, ngettext
from bot.sources.languages import shown, shown_in_capitals


def spellings(words: Iterable[str], language: str) -> dict[str, str]:
    """How to show those of the words that have an accent."""
    return {word: accented for word in words if (accented := shown(word, language)) != word}


def refusal(turn: Turn, language: str) -> str | None:
    """Says why a word was not played, or returns None if it was."""
    if (mistake := turn.mistake) is None:
        return None if turn.added else _("That is the word you are on. Change one letter.")
    word, previous = (
        shown_in_capitals(w, language) for w in (clip(mistake.word), mistake.previous)
    )
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return ngettext(
                "{word} has {n} letter, not {length}.",
                "{word} has {n} letters, not {length}.",
                len(mistake.word),
                word=word,
                length=len(previous),
            )
        case Fault.NOT_A_WORD:
            return _("{word} is not in the word list.", word=word)
        case Fault.ALREADY_PLAYED:
            return _("{word} is in your ladder already. Undo takes you back.", word=word)
        case Fault.NOT_ONE_STEP:
            return ngettext(
                "{word} changes {n} letter of {previous}. Change only one.",
                "{word} changes {n} letters of {previous}. Change only one.",
                differences(mistake.previous, mistake.word),
                word=word,
                previous=previous,
            )
        case Fault.TOO_MANY_STEPS:
            return _("{most} steps is the most. Undo some.", most=MAX_STEPS)


def advice(game: Game, hint: Hint, caveats: Caveats | None) -> str:
    undo_to = caveats.undo_to if caveats else None
    if hint.next_word in game.ladder:
        back_to = shown_in_capitals(undo_to or hint.next_word, game.language)
        return _("The best way is back: Undo until you reach {word}.", word=back_to)
    sentences = [_way_on(hint, game.language, is_rare=caveats is not None and caveats.is_rare)]
    if caveats and caveats.extra_steps:
        sentences.append(longer_way(caveats.extra_steps))
    if undo_to:
        back_to = shown_in_capitals(undo_to, game.language)
        sentences.append(_("A shorter way is to Undo back to {word}.", word=back_to))
    return " ".join(sentences)


def _way_on(hint: Hint, language: str, is_rare: bool) -> str:
    if hint.stage == 2:
        word = shown_in_capitals(hint.next_word, language)
        return (
            _("Play {word}, a rare word.", word=word) if is_rare else _("Play {word}.", word=word)
        )
    if is_rare:
        return _("Change letter {place}. The word is a rare one.", place=hint.position + 1)
    return _("Change letter {place}. Another hint gives the word.", place=hint.position + 1)


def clue(game: Game, clues: Clues) -> str:
    return _("Clue: {clue}", clue=clues.texts[0]) if clues.texts else why_no_clue(game, clues)


def hint_cost(game: Game) -> str | None:
    return ngettext("−{n} pt", "−{n} pts", COST_OF_HINT) if game.ranked_in else None


def cost_of_giving_up(game: Game) -> str:
    if game.mode is Mode.HUNT:
        return hunts.cost_of_giving_up()
    if game.ranked_in:
        return _("You score 0, and cannot try this puzzle again.")
    return _("I will show you the answer.")


def heading(game: Game) -> str:
    if game.status is Status.GAVE_UP:
        return _("You gave up")
    if game.steps != game.puzzle.par:
        return _("Solved, {against_par}", against_par=against_par(game))
    return _("A perfect climb") if game.has_star else _("Solved at par")


def summary(game: Game) -> str:
    hints = amounts.hints(game.hints) if game.hints else _("no hints")
    return " · ".join([amounts.steps(game.steps), _("par {par}", par=game.puzzle.par), hints])


def lesson(review: Review, language: str) -> str | None:
    if slip := review.first_slip:
        return _(
            "At step {step}, {better} was better than {played}.",
            step=slip.step,
            better=shown_in_capitals(slip.better, language),
            played=shown_in_capitals(slip.played, language),
        )
    return _("Each step brought you closer.") if review.marks and review.is_flawless else None


def climber_line(climber: Climber) -> str:
    match climber.status:
        case Status.PLAYING:
            return ngettext("{n} step so far", "{n} steps so far", climber.steps)
        case Status.SOLVED:
            return ngettext("solved in {n} step", "solved in {n} steps", climber.steps)
        case Status.GAVE_UP:
            return _("gave up")
