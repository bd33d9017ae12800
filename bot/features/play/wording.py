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
            return _("You have no game open here. `/daily` or `/practice` starts one.")
        case PlayFault.GAME_ERASED:
            return _("That game has been erased. `/daily` or `/practice` opens another.")
        case PlayFault.NOT_YOURS:
            return _("That game is not yours. `/daily` or `/practice` opens your own.")
        case PlayFault.NO_HINTS:
            return _("There are no hints in this game.")
        case PlayFault.ONLY_BLOCKED_WAYS:
            return _(
                "Every way from here has a word that an admin has since blocked, so I have no "
                "hint. That cost you nothing."
            )
        case PlayFault.END_IS_BLOCKED:
            return _(
                "Daily #{number} starts or ends on a word that an admin has since blocked.",
                number=error.asked,
            )
        case PlayFault.VOIDED:
            return _("An admin has voided that result.")
        case PlayFault.NOT_SHAREABLE:
            return _("A result can be shared once, after the finish.")
        case PlayFault.OTHER_SERVERS_PUZZLE:
            return _("Share it in the server whose puzzle it is.")
        case PlayFault.PLAYED_BEFORE_ERASING:
            return _(
                "You played Daily #{number} before erasing your data, and there is no "
                "second try. The next puzzle is open to you, and so is `/practice`.",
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
                "Nobody opened Daily #{number}, so it had no puzzle. The latest is #{latest}.",
                number=error.asked,
                latest=error.offered,
            )
        case PlayFault.NOT_IN_ARCHIVE:
            return _(
                "The archive has the puzzles that have closed: #1 to #{latest}.",
                latest=error.offered,
            )
        case PlayFault.BAD_LENGTH:
            return _(
                "Puzzles have {fewest} to {most} letters.", fewest=LENGTHS[0], most=LENGTHS[-1]
            )
        case PlayFault.NO_PUZZLE_OF_LENGTH:
            return _(
                "This server's words make no fair puzzle of {length} letters. "
                "The nearest length on offer is {nearest}.",
                length=error.asked,
                nearest=error.offered,
            )
        case PlayFault.ALL_PUZZLES_GUARDED:
            return _("Every puzzle in this server's words is too close to an open one.")
        case PlayFault.PAIR_IS_GUARDED:
            return _(
                "That pair could give away a puzzle that is still open, such as a daily. "
                "Choose other words."
            )
        case PlayFault.PAIR_TOO_CLOSE:
            return _(
                "Those leave nothing to solve. Choose words that differ in two letters or more."
            )
        case PlayFault.PAIR_TOO_FAR:
            return _(
                "Those words are {steps} steps apart, and a ladder can have {most}.",
                steps=error.asked,
                most=error.offered,
            )
        case PlayFault.PAIR_IS_UNEVEN:
            return _("The two words must have the same number of letters.")
        case PlayFault.PAIR_IS_QUIET:
            return _("I will not post one of those words for everyone. Choose others.")
        case PlayFault.RUNG_WITHOUT_CLUE:
            return _(
                "A word on the way has no clue, since I have them only for very familiar words of "
                "four letters. Play that pair without clues, or try `/practice clues`."
            )
        case PlayFault.NO_CLUES:
            return _(
                "I have clues only for ladders of familiar English words with four letters. "
                "`/practice clues` finds one in a DM, or in any server that has those words."
            )
        case PlayFault.NO_HUNT:
            return _("There is no hunt here: it follows a finish, and ends with the puzzle.")
        case PlayFault.TOO_MANY_GAMES:
            return _(
                "You have climbed this puzzle {most} times, which is the limit. Try `/practice`.",
                most=MOST_GAMES_OF_A_PUZZLE,
            )
        case PlayFault.TOO_MANY_HINTS:
            return _("You have had {most} hints in this game, which is the limit.", most=MOST_HINTS)


def empty_guess(error: EmptyGuessError) -> str:
    return _("I need at least one word.")
