"""A player's private board."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.chat.markup import code, definition_url, heading, listed_word, marked_ladder, relative_time
from bot.chat.reply import (
    DANGER,
    GOLD,
    GREEN,
    PRIMARY,
    SLATE,
    SUCCESS,
    Button,
    Divider,
    Panel,
    Part,
    Picture,
    Reply,
    Row,
)
from bot.engine.words import differences
from bot.features.play.chat import buttons
from bot.features.play.chat.buttons import (
    open_game,
    play_archive,
    play_clued,
    play_daily,
    play_practice,
)
from bot.features.play.chat.wording import (
    EMOJI,
    date_and_difficulty,
    emoji_strip,
    game_name,
    ladder_line,
    mistake_line,
    puzzle_line,
    title_lines,
    verdict,
)
from bot.features.play.rules.coach import Caveats, Clues, Mark, Review
from bot.features.play.rules.drawing import shape_like
from bot.features.play.rules.game import COST_OF_HINT, Game, Hint, Mode, Status
from bot.features.play.rules.moves import MAX_STEPS
from bot.features.play.service.boards import Board
from bot.features.play.wording import clean_solve, longer_way, why_no_clue
from bot.locales import _, amounts, ngettext
from bot.render.board import Climb, draw_board
from bot.render.style import can_draw
from bot.sources.languages import all_shown, shown, shown_in_capitals


@dataclass(slots=True)
class BoardAdditions:
    """What other features add to a board's messages. A text that is set replaces the default.

    `final_lines` follow a finished game, and `onward_buttons` one that cannot be played.
    `playing_lines` are for one that can, and `other_games` for both.
    """

    title: str | None = None
    closed_notice: str | None = None
    verdict: str | None = None
    cost_of_giving_up: str | None = None
    playing_lines: list[str] = field(default_factory=list)
    final_lines: list[str] = field(default_factory=list)
    onward_buttons: list[Button] = field(default_factory=list)
    other_games: list[Button] = field(default_factory=list)
    shared_facts: list[str] = field(default_factory=list)
    shared_buttons: list[Button] = field(default_factory=list)


def board_message(
    board: Board, additions: BoardAdditions, links: Sequence[Button], with_picture: bool
) -> Reply:
    """Builds the board. A letter whose tiles are not drawn yet takes milliseconds."""
    game, other_ways = board.game, [*links, *additions.other_games]
    if board.is_playable:
        lines, rows, accent = _playing_lines(board, additions), _playing_buttons(game), GOLD
    else:
        if game.status is Status.PLAYING:
            lines = [additions.closed_notice or _("This puzzle has closed.")]
        else:
            lines = _final_lines(board, additions)
        rows = [Row([*_share_button(game), *additions.onward_buttons])]
        accent = GREEN if game.status is Status.SOLVED else SLATE

    if (previous := board.previous_game) and previous.daily:
        number, when = previous.daily.day.number, relative_time(previous.daily.day.closes_at)
        lines.append(
            _("Your game of #{number} still counts. It closes {when}.", number=number, when=when)
        )
        other_ways.append(open_game(previous.id, _("Back to #{number}", number=number)))
    if not board.is_playable:
        other_ways = [*_what_next(board), *other_ways]
    is_drawn = with_picture and can_draw([*game.ladder, game.puzzle.end])
    middle = _picture(board) if is_drawn else Divider()
    parts = [_heading(game, additions), middle, "\n".join(lines), *rows, Row(other_ways)]
    return Reply(panels=[Panel(parts, accent)])


def give_up_question(game: Game, additions: BoardAdditions) -> Reply:
    parts: list[Part] = [_heading(game, additions), Divider(), giving_up_warning(game, additions)]
    return Reply(panels=[Panel([*parts, Row(give_up_answers(game))], SLATE)])


def giving_up_warning(game: Game, additions: BoardAdditions) -> str:
    cost = _("I will show you the answer.")
    if game.mode is Mode.DAILY:
        cost = _("You score 0, and cannot try this puzzle again.")
    return f"{_('**Give up?**')} {additions.cost_of_giving_up or cost}"


def give_up_answers(game: Game) -> list[Button]:
    return [
        Button(_("Yes, give up"), buttons.REALLY_GIVE_UP.of(game.id), style=DANGER),
        # This goes last, nearest to where Give up was, so that a double tap does no harm.
        open_game(game.id, _("Keep playing")),
    ]


def _heading(game: Game, additions: BoardAdditions) -> str:
    facts = [] if game.has_clues else date_and_difficulty(game.daily, game.puzzle)
    title = " · ".join([additions.title or game_name(game), *facts])
    pair = heading(puzzle_line(game.puzzle), is_large=True)
    return "\n".join([title, *title_lines(game.daily), pair, ladder_line(game)])


def _playing_lines(board: Board, additions: BoardAdditions) -> list[str]:
    game, turn, lines = board.game, board.turn, []
    if turn and (mistake := turn.mistake):
        listed = partial(listed_word, language=game.language)
        word = listed(mistake.word) if mistake.is_listed_word else code(mistake.word)
        lines.append(mistake_line(mistake, word, listed(mistake.previous)))
    elif turn and not turn.added:
        lines.append(_("You have played that already."))
    elif board.is_stale:
        lines.append(_("That board was out of date, so I changed nothing. This is your game now."))
    if board.hint and board.caveats:
        lines.append(f"💡 {_advice(game, board.hint, board.caveats)}")
    if board.clues:
        lines += _clue_lines(game, board.clues)
    lines += additions.playing_lines

    so_far = ngettext("{n} step so far", "{n} steps so far", game.steps)
    facts = [so_far if game.steps else _("Change one letter")]
    if game.hints:
        facts.append(amounts.hints(game.hints))
    if game.ranked_in:
        facts.append(ngettext("a hint costs {n} point", "a hint costs {n} points", COST_OF_HINT))
    if game.closes_at:
        facts.append(_("closes {when}", when=relative_time(game.closes_at)))
    return [*lines, "-# " + " · ".join(facts)]


def _clue_lines(game: Game, clues: Clues) -> list[str]:
    if not clues.texts:
        return [why_no_clue(game, clues)]
    first, *later = (text.replace("_", "\\_") for text in clues.texts)
    numbered = [f"`{step}` {text}" for step, text in enumerate(later, start=game.steps + 2)]
    return [f"`{game.steps + 1}` **{first}**", *numbered]


def _advice(game: Game, hint: Hint, caveats: Caveats) -> str:
    if hint.next_word in game.ladder:
        back_to = listed_word(caveats.undo_to or hint.next_word, game.language)
        return _("The best way is back: **Undo** until you reach {word}.", word=back_to)
    advice = _hint_line(hint, caveats.is_rare, game.language)
    if caveats.extra_steps:
        advice += " " + longer_way(caveats.extra_steps)
    if caveats.undo_to:
        back_to = listed_word(caveats.undo_to, game.language)
        advice += " " + _("A shorter way is to **Undo** back to {word}.", word=back_to)
    return advice


def _hint_line(hint: Hint, is_rare: bool, language: str) -> str:
    word, at = listed_word(hint.next_word, language), hint.position
    if hint.stage == 2 and is_rare:
        url = definition_url(hint.next_word, language)
        return _("Play {word}, [a rare word](<{url}>).", word=word, url=url)
    if hint.stage == 2:
        return _("Play {word}.", word=word)
    pattern = code(hint.word[:at] + "?" + hint.word[at + 1 :])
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


def _playing_buttons(game: Game) -> list[Row]:
    finish = []
    if game.is_one_step_away and game.steps < MAX_STEPS:
        label = _("Finish with {word}", word=shown_in_capitals(game.puzzle.end, game.language))
        finish.append(Button(label, buttons.FINISH.of(game.id, game.version), style=SUCCESS))
    row = [
        Button(_("Guess"), buttons.GUESS.of(game.id), style=PRIMARY),
        Button(_("Undo"), buttons.UNDO.of(game.id, game.version), disabled=not game.steps),
    ]
    if game.has_hints:
        row.append(Button(_("Hint"), buttons.HINT.of(game.id, game.version)))
    return [Row(finish), Row([*row, Button(_("Give up"), buttons.GIVE_UP.of(game.id))])]


def _final_lines(board: Board, additions: BoardAdditions) -> list[str]:
    game = board.game
    lines = [_("That game was over already.")] if board.is_stale else []
    lines.append(additions.verdict or verdict(game))
    if game.has_star:
        lines.append(clean_solve())
    if board.review:
        lines += _review_lines(board.review, game.language)
    if game.is_voided:
        lines.append(_("⚠️ An admin has voided this result, so it does not count."))
    if game.shows_answer:
        lines.append(_("At par: {ladder}", ladder=marked_ladder(board.answer, game.language)))
    lines += additions.final_lines
    if board.is_todays and game.daily:
        lines.append("-# " + _("Next puzzle {when}", when=relative_time(game.daily.day.ends_at)))
    return lines


def _review_lines(review: Review, language: str) -> list[str]:
    if not review.marks:
        return []
    strip = emoji_strip(review)
    if review.is_flawless:
        return [f"{strip} {_('Each step brought you closer.')}"]
    meanings = {
        Mark.CLOSER: _("closer to the target"),
        Mark.LEVEL: _("no closer"),
        Mark.FURTHER: _("further away"),
    }
    # A hard space keeps each mark on the same line as its meaning.
    used = [f"{EMOJI[mark]}\xa0{meanings[mark]}" for mark in Mark if mark in review.marks]
    lines = [strip, "-# " + _("Your steps: {key}", key=" · ".join(used))]
    if slip := review.first_slip:
        better, played = listed_word(slip.better, language), listed_word(slip.played, language)
        lines.append(
            _(
                "At step {step}, {better} was better than {played}.",
                step=slip.step,
                better=better,
                played=played,
            )
        )
    return lines


def _share_button(game: Game) -> list[Button]:
    share = Button(_("Share"), buttons.SHARE.of(game.id), style=PRIMARY)
    return [share] if game.is_shareable else []


def _what_next(board: Board) -> list[Button]:
    game, row = board.game, []
    if game.daily and not board.is_todays:
        row.append(play_daily(game.daily.server_id))
    if game.has_clues:
        row.append(play_clued(_("Another"), shape_like(game.puzzle)[1]))
    elif game.mode is Mode.PRACTICE:
        row += [play_practice(_("Another"), *shape_like(game.puzzle)), play_clued(_("With clues"))]
    else:
        row.append(play_practice(_("Practice")))
    if game.server_id and board.missed:
        row.append(play_archive(game.server_id, board.missed))
    return row


def _picture(board: Board) -> Picture:
    game, hint = board.game, board.hint
    climb = Climb(
        game.ladder,
        game.puzzle.end,
        is_open=board.is_playable,
        hinted=hint.position if hint and hint.next_word not in game.ladder else None,
        marks=board.review.marks if board.review else (),
        language=game.language,
    )
    alt_text = ngettext(
        "Tiles from {start} to the target, {target}. The last word matches it in {n} letter. "
        "The ladder: {ladder}.",
        "Tiles from {start} to the target, {target}. The last word matches it in {n} letters. "
        "The ladder: {ladder}.",
        len(climb.target) - differences(game.ladder[-1], climb.target),
        start=shown(game.puzzle.start, game.language),
        target=shown(climb.target, game.language),
        ladder=", ".join(all_shown(game.ladder, game.language)),
    )
    return Picture(draw_board(climb), "board.png", alt_text)
