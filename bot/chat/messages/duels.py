"""A duel's challenge, and its result."""

import re

from bot.chat.markup import name, relative_time
from bot.chat.messages.buttons import PRIMARY
from bot.chat.messages.reply import Button, Picture, Reply
from bot.chat.messages.wording import ladder_line, puzzle_line
from bot.core.duel import ERASED, DuelStatus
from bot.core.game import Game, Status
from bot.core.phrases import counted
from bot.render.board import Climb, draw_side_by_side
from bot.render.style import can_draw
from bot.services.boards import DuelView

ACCEPT_BUTTON = re.compile(r"duel:accept:(?P<duel>\d+)")
DECLINE_BUTTON = re.compile(r"duel:decline:(?P<duel>\d+)")
PLAY_BUTTON = re.compile(r"duel:play:(?P<duel>\d+)")

GONE = "A former player"


def duel_message(view: DuelView) -> Reply:
    """The challenge, which is edited as it is answered. Only its first form pings."""
    duel, lapses = view.duel, relative_time(view.duel.lapses_at)
    challenger, opponent = (GONE if user == ERASED else f"<@{user}>" for user in duel.user_ids)
    match view.status:
        case DuelStatus.PENDING:
            text = (
                f"⚔️ {challenger} challenges {opponent} to a duel.\n"
                f"One fresh puzzle, no hints, and fewer steps wins.\n-# Lapses {lapses}"
            )
            buttons = [
                Button("Accept", f"duel:accept:{duel.id}", style=PRIMARY),
                Button("Decline", f"duel:decline:{duel.id}"),
            ]
            return Reply(text, buttons, ping_user_id=duel.opponent_id)
        case DuelStatus.ACTIVE | DuelStatus.DONE:
            lines = [
                f"⚔️ **Duel** · {challenger} against {opponent}",
                puzzle_line(view.duelists[0].game.puzzle),
                f"-# Played in private. Deadline: {lapses}",
            ]
            return Reply("\n".join(lines), [_play(view)])
        case DuelStatus.DECLINED:
            return Reply(f"{opponent} declined the challenge from {challenger}.")
        case DuelStatus.WITHDRAWN:
            return Reply(f"The challenge from {challenger} to {opponent} was withdrawn.")
        case DuelStatus.LAPSED:
            return Reply(f"The duel between {challenger} and {opponent} has lapsed.")


def acceptance(view: DuelView) -> Reply:
    """Discord tells nobody of an edit, so the challenger gets this one ping."""
    challenger_id, opponent = view.duel.challenger_id, name(view.duelists[1].name)
    text = f"<@{challenger_id}>, {opponent} accepted your duel."
    return Reply(text, [_play(view)], ping_user_id=challenger_id)


def _play(view: DuelView) -> Button:
    return Button("Play", f"duel:play:{view.duel.id}", style=PRIMARY)


def duel_result(view: DuelView, with_picture: bool) -> Reply:
    """Drawing takes a few milliseconds, so call this in a thread."""
    puzzle = view.duelists[0].game.puzzle
    text = "\n".join(["⚔️ **Duel**", puzzle_line(puzzle), *outcome_lines(view)])
    is_drawn = with_picture and can_draw(w for each in view.duelists for w in each.game.ladder)
    if not is_drawn or any(each.played_quiet_word for each in view.duelists):
        return Reply(text)
    climbs = [(each.name, Climb(each.game.ladder, puzzle.end)) for each in view.duelists]
    ladders = " ".join(f"{who}: {', '.join(climb.ladder)}." for who, climb in climbs)
    picture = Picture(
        draw_side_by_side(climbs), "duel.png", f"Two ladders, side by side. {ladders}"
    )
    return Reply(text, picture=picture)


def outcome_lines(view: DuelView, leave_out: Game | None = None) -> list[str]:
    """Of a duel that is done."""
    winner_id = view.duel.winner_id
    winner = next((name(d.name) for d in view.duelists if d.game.user_id == winner_id), GONE)
    lines = ["**A draw.**" if winner_id is None else f"🏆 **{winner} wins.**"]
    for each in view.duelists:
        if leave_out is None or each.game.id != leave_out.id:
            game = each.game
            result = counted(game.steps, "step") if game.status is Status.SOLVED else "gave up"
            ladder = f"||{ladder_line(game)}||" if each.played_quiet_word else ladder_line(game)
            lines.append(f"**{name(each.name)}**, {result}: {ladder}")
    return lines
