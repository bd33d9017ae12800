"""The names of things in a game, and its refusals, for chat and for the web board."""

from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.pool import LENGTHS, Puzzle
from bot.features.play.rules.errors import EmptyGuessError, PlayError, PlayFault
from bot.features.play.rules.game import MOST_GAMES_OF_A_PUZZLE, MOST_HINTS
from bot.locales import N_, _, grouped

STAR = "⭐"
_DIFFICULTIES = {
    Difficulty.GENTLE: N_("Gentle"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
    Difficulty.RARE_WORDS: N_("Par needs rare words"),
}


def daily_name(number: int) -> str:
    return _("Daily #{number}", number=number)


def difficulty_name(puzzle: Puzzle) -> str | None:
    return _(_DIFFICULTIES[puzzle.difficulty]) if puzzle.difficulty else None


def stars_suffix(count: int) -> str:
    if count > 1:
        return f" {STAR}{grouped(count)}"
    return f" {STAR}" if count else ""


def refusal(error: PlayError) -> str:
    match error.fault:
        case PlayFault.NO_OPEN_GAME:
            return _("You have no game open here. Start one with `/daily` or `/practice`.")
        case PlayFault.GAME_ERASED:
            return _("That game has been erased. Start another with `/daily` or `/practice`.")
        case PlayFault.NOT_YOURS:
            return _("That game is not yours. Start your own with `/daily` or `/practice`.")
        case PlayFault.NO_HINTS:
            return _("There are no hints in this game.")
        case PlayFault.ONLY_BLOCKED_WAYS:
            return _(
                "I have no hint: every route from here uses a word that an admin has blocked. "
                "That cost you nothing."
            )
        case PlayFault.END_IS_BLOCKED:
            return _(
                "Daily #{number} starts or ends on a word that an admin has since blocked.",
                number=error.asked,
            )
        case PlayFault.VOIDED:
            return _("An admin has voided that result.")
        case PlayFault.NOT_SHAREABLE:
            return _("You can share a result only once, and only after the game ends.")
        case PlayFault.OTHER_SERVERS_PUZZLE:
            return _("Share this result in the server that the puzzle came from.")
        case PlayFault.PLAYED_BEFORE_ERASING:
            return _(
                "You played Daily #{number} before erasing your data, and there is no second "
                "try. You can play the next daily, or `/practice` now.",
                number=error.asked,
            )
        case PlayFault.TRIED_BEFORE_ERASING:
            return _("You played that before erasing your data, and there is no second try.")
        case PlayFault.ARCHIVE_EMPTY:
            return _(
                "The archive is empty until this server's first puzzle closes. Try `/practice`."
            )
        case PlayFault.NEVER_OPENED:
            return _(
                "Daily #{number} is not in the archive, because nobody opened it that day. "
                "The latest is #{latest}.",
                number=error.asked,
                latest=error.offered,
            )
        case PlayFault.NOT_IN_ARCHIVE:
            return _(
                "The archive has only past puzzles. Choose from #1 to #{latest}.",
                latest=error.offered,
            )
        case PlayFault.BAD_LENGTH:
            return _(
                "Puzzles have {fewest} to {most} letters.", fewest=LENGTHS[0], most=LENGTHS[-1]
            )
        case PlayFault.NO_PUZZLE_OF_LENGTH:
            return _(
                "This server's word list has no suitable puzzle with {length} letters. "
                "Try {nearest} letters.",
                length=error.asked,
                nearest=error.offered,
            )
        case PlayFault.ALL_PUZZLES_GUARDED:
            return _(
                "Any puzzle from this server's word list could give away one that is still "
                "open. Try another length, or try later."
            )
        case PlayFault.PAIR_IS_GUARDED:
            return _(
                "That pair could give away a puzzle that is still open, such as a daily. "
                "Choose other words."
            )
        case PlayFault.PAIR_TOO_CLOSE:
            return _(
                "Those words are too alike, so there is nothing to solve. "
                "Choose words that differ in at least two letters."
            )
        case PlayFault.PAIR_TOO_FAR:
            return _(
                "Those words are {steps} steps apart, but the limit is {most}. "
                "Choose closer words.",
                steps=error.asked,
                most=error.offered,
            )
        case PlayFault.PAIR_IS_UNEVEN:
            return _("The two words must have the same number of letters.")
        case PlayFault.PAIR_IS_QUIET:
            return _(
                "One of those words can be rude, so I will not post it in public. "
                "Choose other words."
            )
        case PlayFault.RUNG_WITHOUT_CLUE:
            return _(
                "A word in that ladder has no clue. "
                "I have clues only for very common four-letter words. "
                "Play the same puzzle without clues, or try `/practice clues`."
            )
        case PlayFault.NO_CLUES:
            return _(
                "I have clues only for common four-letter English words. "
                "Try `/practice clues` in a DM with me, or in a server that uses those words."
            )
        case PlayFault.NO_HUNT:
            return _(
                "This game has no route hunt right now. "
                "A hunt starts after you finish a puzzle, and ends when the puzzle closes."
            )
        case PlayFault.TOO_MANY_GAMES:
            return _(
                "You have played this puzzle {most} times, which is the limit. Try `/practice`.",
                most=MOST_GAMES_OF_A_PUZZLE,
            )
        case PlayFault.TOO_MANY_HINTS:
            return _("You have had {most} hints in this game, which is the limit.", most=MOST_HINTS)


def empty_guess(error: EmptyGuessError) -> str:
    return _("I need at least one word.")
