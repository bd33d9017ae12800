"""A board's view as a private message."""

from collections.abc import Sequence

from bot.chat.markup import heading, headline, marked_ladder, relative_time
from bot.chat.reply import (
    DANGER,
    GOLD,
    GREEN,
    PRIMARY,
    SLATE,
    SUCCESS,
    Button,
    Divider,
    Menu,
    Panel,
    Picture,
    Reply,
    Row,
)
from bot.engine.words import differences
from bot.features.play import actions
from bot.features.play.chat.buttons import buttons_for, open_game
from bot.features.play.chat.letters import letter_menus
from bot.features.play.chat.wording import (
    EMOJI,
    crowd_steps,
    ladder_line,
    table_lines,
    title_lines,
    titled_ladder,
)
from bot.features.play.rules.coach import Mark
from bot.features.play.rules.game import Status
from bot.features.play.rules.view import BoardView, Finish, Playing
from bot.locales import _, amounts, ngettext
from bot.render.board import Climb, draw_board
from bot.render.style import can_draw
from bot.sources.languages import all_shown, shown, shown_in_capitals

MOST_MEANINGS = 2


def board_message(view: BoardView, links: Sequence[Button], with_picture: bool) -> Reply:
    """Builds the board. Drawing takes milliseconds, so call this in a thread."""
    other_ways = [*buttons_for(view.next_games), *links, *buttons_for(view.open_games)]
    if view.play:
        lines, accent = _playing_lines(view, view.play), GOLD
        rows = _playing_rows(view, view.play, other_ways)
    else:
        assert view.finish
        lines = _final_lines(view, view.finish)
        rows = [_final_row(view, view.finish), Row(other_ways)]
        accent = GREEN if view.status is Status.SOLVED else SLATE
    is_drawn = with_picture and view.has_picture and can_draw([*view.ladder, view.target])
    middle = _picture(view) if is_drawn else Divider()
    return Reply(panels=[Panel([_heading(view), middle, "\n".join(lines), *rows], accent)])


def give_up_question(view: BoardView, play: Playing) -> Reply:
    answers = Row(give_up_answers(view))
    return Reply(
        panels=[Panel([_heading(view), Divider(), giving_up_warning(play), answers], SLATE)]
    )


def giving_up_warning(play: Playing) -> str:
    return f"{_('**Give up?**')} {play.cost_of_giving_up}"


def give_up_answers(view: BoardView) -> list[Button]:
    return [
        Button(_("Yes, give up"), actions.REALLY_GIVE_UP.of(view.game_id), style=DANGER),
        # This goes last, nearest to where Give up was, so that a double tap does no harm.
        open_game(view.game_id, _("Keep playing")),
    ]


def pair_line(view: BoardView) -> str:
    pair = headline(view.ladder[0], view.target, view.language)
    return f"{pair} · {_('par {par}', par=view.par)}"


def _heading(view: BoardView) -> str:
    title = " · ".join(filter(None, [f"**{view.title}**", view.date, view.difficulty]))
    pair = heading(pair_line(view), is_large=True)
    return "\n".join([title, *title_lines(view.theme), pair, ladder_line(view)])


def _playing_lines(view: BoardView, play: Playing) -> list[str]:
    lines = []
    if play.refusal:
        lines.append(f"⚠️ {play.refusal}")
    elif view.is_stale:
        lines.append(
            _("That board was out of date, so I changed nothing. Here is your current game.")
        )
    if play.hint:
        lines.append(f"💡 {play.hint.text}")
    for ahead, clue in enumerate(text.replace("_", "\\_") for text in play.clues):
        lines.append(f"`{view.steps + ahead + 1}` " + (clue if ahead else f"**{clue}**"))
    if play.why_no_clue:
        lines.append(play.why_no_clue)

    so_far = ngettext("{n} step so far", "{n} steps so far", view.steps)
    facts = [so_far if view.steps else _("Change one letter")]
    if view.hints:
        facts.append(amounts.hints(view.hints))
    if play.hint_cost:
        facts.append(ngettext("a hint costs {n} point", "a hint costs {n} points", play.hint_cost))
    if play.closes_at:
        facts.append(_("closes {when}", when=relative_time(play.closes_at)))
    return [*lines, *view.notes, "-# " + " · ".join(facts)]


def _playing_rows(view: BoardView, play: Playing, other_ways: list[Button]) -> list[Row | Menu]:
    game_id, version, finish = view.game_id, view.version, []
    if play.can_finish:
        label = _("Finish with {word}", word=shown_in_capitals(view.target, view.language))
        finish.append(Button(label, actions.FINISH.of(game_id, version), style=SUCCESS))
    row = [
        Button(_("Guess"), actions.GUESS.of(game_id), style=PRIMARY),
        Button(_("Undo"), actions.UNDO.of(game_id, version), disabled=not view.steps),
    ]
    if play.has_hints:
        row.append(Button(_("Hint"), actions.HINT.of(game_id, version)))
    row.append(Button(_("Give up"), actions.GIVE_UP.of(game_id)))
    return [Row(finish), *letter_menus(view, play), Row([*row, *other_ways])]


def _final_lines(view: BoardView, finish: Finish) -> list[str]:
    lines = [_("That game was over already.")] if view.is_stale and view.is_finished else []
    lines += [finish.verdict, *_review_lines(finish)]
    if finish.answer:
        lines.append(_("At par: {ladder}", ladder=marked_ladder(finish.answer, view.language)))
    lines += [f"-# {line}" for line in finish.meanings[:MOST_MEANINGS]]
    lines += view.notes
    if crowd := view.crowd:
        lines += [crowd_steps(crowd), *(f"-# {line}" for line in crowd.findings)]
    for other in view.ladders:
        ladder = marked_ladder(other.words, view.language)
        lines.append(titled_ladder(other.title, ladder, other.is_sensitive))
    lines += [line for table in view.tables for line in table_lines(table)]
    lines += [figure.sentence for figure in view.figures if figure.sentence]
    if finish.next_puzzle_at:
        lines.append("-# " + _("Next puzzle {when}", when=relative_time(finish.next_puzzle_at)))
    return lines


def _review_lines(finish: Finish) -> list[str]:
    if not finish.marks:
        return []
    strip = "".join(EMOJI[mark] for mark in finish.marks)
    if {*finish.marks} == {Mark.CLOSER}:
        return [f"{strip} {finish.lesson}"]
    meanings = {
        Mark.CLOSER: _("closer to the target"),
        Mark.LEVEL: _("no closer"),
        Mark.FURTHER: _("further away"),
    }
    # A hard space keeps each mark on the same line as its meaning.
    used = [f"{EMOJI[mark]}\xa0{meanings[mark]}" for mark in Mark if mark in finish.marks]
    lines = [strip, "-# " + _("Your steps: {key}", key=" · ".join(used))]
    return [*lines, finish.lesson] if finish.lesson else lines


def _final_row(view: BoardView, finish: Finish) -> Row:
    share = Button(_("Share"), actions.SHARE.of(view.game_id), style=PRIMARY)
    return Row([*([share] if finish.can_share else []), *buttons_for(view.actions)])


def _picture(view: BoardView) -> Picture:
    climb = Climb(
        view.ladder,
        view.target,
        is_open=view.play is not None,
        hinted=view.play.hint.position if view.play and view.play.hint else None,
        marks=view.finish.marks if view.finish else (),
        language=view.language,
    )
    alt_text = ngettext(
        "Tiles from {start} to the target, {target}. "
        "Your latest word has {n} letter in the right place. The ladder: {ladder}.",
        "Tiles from {start} to the target, {target}. "
        "Your latest word has {n} letters in the right place. The ladder: {ladder}.",
        len(view.target) - differences(view.ladder[-1], view.target),
        start=shown(view.ladder[0], view.language),
        target=shown(view.target, view.language),
        ladder=", ".join(all_shown(view.ladder, view.language)),
    )
    return Picture(draw_board(climb), "board.png", alt_text)
