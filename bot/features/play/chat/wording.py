"""The wording of games' names and results, shared by every message."""

from bot.chat.markup import headline, listed_word, marked_ladder, name
from bot.engine.puzzles.difficulty import Difficulty
from bot.engine.puzzles.pool import LENGTHS, Puzzle
from bot.engine.words import ARROW, differences
from bot.features.play.rules.coach import Clues, Mark, Review
from bot.features.play.rules.errors import EmptyGuessError, NoLadderError, PlayError, PlayFault
from bot.features.play.rules.game import LONGEST_TITLE, Daily, Game, Mode, Status, points
from bot.features.play.rules.moves import MAX_STEPS, Fault, Mistake
from bot.features.play.rules.trail import Pause
from bot.locales import N_, _, amounts, grouped, ngettext
from bot.locales.dates import short_date
from bot.wording.obstacles import why_no_ladder

# Three shapes, so that the strip reads without colour.
EMOJI = {Mark.CLOSER: "🟩", Mark.LEVEL: "🟡", Mark.FURTHER: "🔻"}
UNDO, HINT, STAR = "↩️", "💡", "⭐"
MOST_IN_A_ROW = 3
_DIFFICULTIES = {
    Difficulty.GENTLE: N_("Gentle"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
    Difficulty.RARE_WORDS: N_("Par needs rare words"),
}


def daily_name(number: int) -> str:
    return _("Daily #{number}", number=number)


def game_name(game: Game) -> str:
    return f"**{mode_name(game)}**"


def mode_name(game: Game) -> str:
    number = game.daily.day.number if game.daily else 0
    match game.mode:
        case Mode.DAILY:
            return daily_name(number)
        case Mode.ARCHIVE:
            return _("Archive #{number}", number=number)
        case Mode.PRACTICE:
            return _("Clued ladder") if game.has_clues else _("Practice")
        case Mode.DUEL:
            return _("Duel")
        case Mode.WORLD:
            return _("World daily")
        case Mode.CHALLENGE:
            return _("Challenge")
        case Mode.HUNT:
            return _("Route hunt")


def puzzle_line(puzzle: Puzzle) -> str:
    pair = headline(puzzle.start, puzzle.end, puzzle.language)
    return f"{pair} · {_('par {par}', par=puzzle.par)}"


def difficulty_name(puzzle: Puzzle) -> str | None:
    return _(_DIFFICULTIES[puzzle.difficulty]) if puzzle.difficulty else None


def date_and_difficulty(daily: Daily | None, puzzle: Puzzle) -> list[str]:
    facts = [short_date(daily.day.date) if daily else None, difficulty_name(puzzle)]
    return [fact for fact in facts if fact]


def title_lines(daily: Daily | None) -> list[str]:
    return [f"📌 {name(daily.title, LONGEST_TITLE)}"] if daily and daily.title else []


def longer_way(extra_steps: int) -> str:
    return ngettext(
        "This way keeps to everyday words, which takes {n} more step than rare ones would.",
        "This way keeps to everyday words, which takes {n} more steps than rare ones would.",
        extra_steps,
    )


def why_no_clue(game: Game, clues: Clues) -> str:
    if game.is_one_step_away:
        return _("One more letter, and you are there.")
    if clues.leads_back:
        return _("The clues lead back from here. Undo to find them again.")
    return _("I have no clue for the next word. Undo, or take a hint.")


def stars_suffix(count: int) -> str:
    if count > 1:
        return f" {STAR}{grouped(count)}"
    return f" {STAR}" if count else ""


def clean_solve() -> str:
    return _("⭐ A clean solve: no hint and no undo.")


def ladder_line(game: Game) -> str:
    onward = "" if game.status is Status.SOLVED else f"{ARROW}…"
    return marked_ladder(game.ladder, game.language) + onward


def emoji_strip(review: Review) -> str:
    return "".join(EMOJI[mark] for mark in review.marks)


def story_strip(game: Game, review: Review) -> str:
    """Adds each undo and hint to the marks, at the rung where it was taken."""
    pauses = game.trail or [Pause() for _word in game.ladder]
    marks = [*(EMOJI[mark] for mark in review.marks), ""]
    strip = "".join(
        _repeated(UNDO, pause.undos) + _repeated(HINT, pause.hints) + mark
        for pause, mark in zip(pauses, marks, strict=True)
    )
    return f"{strip} {STAR}" if game.has_star else strip


def _repeated(emoji: str, count: int) -> str:
    return emoji * count if count <= MOST_IN_A_ROW else f"{emoji}×{count}"


def verdict(game: Game) -> str:
    """How a finished game went, without any of its words."""
    is_scored = game.ranked_in is not None and not game.is_voided
    score = amounts.points(points(game))
    if game.status is Status.GAVE_UP:
        return _("You gave up: **{points}**.", points=score) if is_scored else _("You gave up.")
    over = game.over_par
    message = _SOLVED[bool(over), bool(game.hints), is_scored]
    return _(
        message,
        steps=amounts.steps(game.steps),
        over=over,
        hints=amounts.hints(game.hints),
        points=score,
    )


# The key is (was over par, took hints, is scored).
_SOLVED = {
    (False, False, False): N_("🎉 Solved in {steps}, at par."),
    (False, False, True): N_("🎉 Solved in {steps}, at par: **{points}**."),
    (False, True, False): N_("🎉 Solved in {steps}, at par, with {hints}."),
    (False, True, True): N_("🎉 Solved in {steps}, at par, with {hints}: **{points}**."),
    (True, False, False): N_("🎉 Solved in {steps}, {over} over par."),
    (True, False, True): N_("🎉 Solved in {steps}, {over} over par: **{points}**."),
    (True, True, False): N_("🎉 Solved in {steps}, {over} over par, with {hints}."),
    (True, True, True): N_("🎉 Solved in {steps}, {over} over par, with {hints}: **{points}**."),
}


def mistake_line(mistake: Mistake, word: str, previous: str) -> str:
    """Says what was wrong with a guess. `word` and `previous` are how to refer to the two words."""
    match mistake.fault:
        case Fault.WRONG_LENGTH:
            return ngettext(
                "⚠️ {word} has {n} letter, not {length}.",
                "⚠️ {word} has {n} letters, not {length}.",
                len(mistake.word),
                word=word,
                length=len(mistake.previous),
            )
        case Fault.NOT_A_WORD:
            return _("⚠️ {word} is not in the word list.", word=word)
        case Fault.ALREADY_PLAYED:
            return _("⚠️ {word} is in your ladder already. Undo takes you back.", word=word)
        case Fault.NOT_ONE_STEP:
            return ngettext(
                "⚠️ {word} changes {n} letter of {previous}, and a step changes one.",
                "⚠️ {word} changes {n} letters of {previous}, and a step changes one.",
                differences(mistake.previous, mistake.word),
                word=word,
                previous=previous,
            )
        case Fault.TOO_MANY_STEPS:
            return _(
                "⚠️ {word} would be step {step}, and {most} is the most. Undo some.",
                word=word,
                step=MAX_STEPS + 1,
                most=MAX_STEPS,
            )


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
                "That pair could give away a daily, a duel or a challenge that is still open. "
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


def no_ladder(error: NoLadderError) -> str:
    return why_no_ladder(error.obstacle, listed_word)


def empty_guess(error: EmptyGuessError) -> str:
    return _("I need at least one word.")
