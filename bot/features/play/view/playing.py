"""The wording of a game that can be played."""

from collections.abc import Mapping

from bot.engine.words import differences
from bot.features.play.rules.coach import Caveats, Clues
from bot.features.play.rules.game import COST_OF_HINT, Game, Hint
from bot.features.play.rules.moves import MAX_STEPS, Fault, Mistake, Turn
from bot.features.play.rules.view import HintView, Markup, Playing
from bot.features.play.service.boards import Board
from bot.locales import _, ngettext


def playing_of(board: Board, markup: Markup, meanings: Mapping[str, str]) -> Playing:
    game, hint, clues = board.game, board.hint, board.clues
    has_hints, daily = game.mode.has_hints, game.ranked_in
    caveats = board.caveats or Caveats(False, None)
    return Playing(
        cost_of_giving_up=_("I will show you the answer."),
        has_hints=has_hints,
        can_hint=has_hints and not (game.hint and game.hint.is_last_for(game.ladder)),
        can_finish=game.is_one_step_away and game.steps < MAX_STEPS,
        hint_cost=COST_OF_HINT if daily else None,
        day_ends_at=daily.day.ends_at if daily else None,
        closes_at=game.closes_at,
        refusal=_refusal(board.turn, game.language, markup) if board.turn else None,
        hint=_hint(game, hint, caveats, markup, meanings.get(hint.next_word)) if hint else None,
        clues=clues.texts if clues else (),
        why_no_clue=_why_no_clue(game, clues) if clues and not clues.texts else None,
        letters=board.letters,
    )


def _refusal(turn: Turn, language: str, markup: Markup) -> str | None:
    if (mistake := turn.mistake) is None:
        return None if turn.added else _("That is the word you are on. Change one letter.")
    quote = markup.word if mistake.is_listed_word else markup.typed
    word, previous = quote(mistake.word, language), markup.word(mistake.previous, language)
    return mistake_line(mistake, word, previous)


def mistake_line(mistake: Mistake, word: str, previous: str) -> str:
    """Says what was wrong with a guess. `word` and `previous` are how to refer to the two words."""
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return ngettext(
                "{word} has {n} letter, not {length}.",
                "{word} has {n} letters, not {length}.",
                len(mistake.word),
                word=word,
                length=len(mistake.previous),
            )
        case Fault.NOT_A_WORD:
            return _("{word} is not in the word list.", word=word)
        case Fault.ALREADY_PLAYED:
            return _("{word} is in your ladder already. Press Undo to go back to it.", word=word)
        case Fault.NOT_ONE_STEP:
            return ngettext(
                "{word} changes {n} letter of {previous}. Change only one at a time.",
                "{word} changes {n} letters of {previous}. Change only one at a time.",
                differences(mistake.previous, mistake.word),
                word=word,
                previous=previous,
            )
        case Fault.TOO_MANY_STEPS:
            return _(
                "{word} would be step {step}, but the limit is {most}. Undo some steps first.",
                word=word,
                step=MAX_STEPS + 1,
                most=MAX_STEPS,
            )


def _hint(
    game: Game, hint: Hint, caveats: Caveats, markup: Markup, meaning: str | None
) -> HintView:
    if hint.next_word in game.ladder:
        back_to = markup.word(caveats.undo_to or hint.next_word, game.language)
        text = _("It is best to go back. Press Undo until you reach {word}.", word=back_to)
        return HintView(text, None, None)
    sentences = [_next_step(hint, caveats.is_rare, game.language, markup, meaning)]
    if caveats.extra_steps:
        sentences.append(
            ngettext(
                "This route uses only everyday words. "
                "With rare words, it could be {n} step shorter.",
                "This route uses only everyday words. "
                "With rare words, it could be {n} steps shorter.",
                caveats.extra_steps,
            )
        )
    if caveats.undo_to:
        back_to = markup.word(caveats.undo_to, game.language)
        sentences.append(
            _("For a shorter ladder, press Undo until you reach {word}.", word=back_to)
        )
    letter = hint.next_word[hint.position] if hint.stage == 2 else None
    return HintView(" ".join(sentences), hint.position, letter)


def _next_step(
    hint: Hint, is_rare: bool, language: str, markup: Markup, meaning: str | None
) -> str:
    if hint.stage == 2:
        if meaning:
            return _("Play the rare word {word_and_meaning}.", word_and_meaning=meaning)
        word = markup.word(hint.next_word, language, is_linked=is_rare)
        if is_rare:
            return _("Play {word}, a rare word.", word=word)
        return _("Play {word}.", word=word)
    at = hint.position
    pattern = markup.typed(hint.word[:at] + "?" + hint.word[at + 1 :], language)
    if is_rare:
        return _(
            "Change letter {place}: {pattern}. Another hint gives the word, which is rare.",
            place=at + 1,
            pattern=pattern,
        )
    return _(
        "Change letter {place}: {pattern}. Another hint gives the word.",
        place=at + 1,
        pattern=pattern,
    )


def _why_no_clue(game: Game, clues: Clues) -> str:
    if game.is_one_step_away:
        return _("One more letter, and you are there.")
    if clues.leads_back:
        return _("You have left the clued route. Press Undo to return to it.")
    return _("I have no clue for the next word. Undo, or take a hint.")
