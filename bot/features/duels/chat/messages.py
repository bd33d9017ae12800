"""A duel's offer and result."""

import discord

from bot.chat.markup import headline, name, relative_time
from bot.chat.reply import PRIMARY, Button, Picture, Reply
from bot.custom_ids import CustomId
from bot.features.duels.mode import FORMER_PLAYER, PLAY_DUEL, duelist_title
from bot.features.duels.rules import ERASED, MOST_IN_A_DAY, DuelError, DuelFault, DuelStatus
from bot.features.duels.service import Duelist, DuelView
from bot.features.play.chat.wording import Markdown, ladder_line, puzzle_line, titled_ladder
from bot.locales import _, in_public
from bot.render.board import Climb, draw_side_by_side
from bot.render.style import can_draw

ACCEPT = CustomId("duel:accept", duel=int)
DECLINE = CustomId("duel:decline", duel=int)
REMATCH = CustomId("duel:rematch", duel=int)


@in_public()
def duel_message(view: DuelView) -> Reply:
    """Builds the offer, which is edited as it is answered. Only its first form pings."""
    duel, when = view.duel, relative_time(view.duel.closes_at)
    people = {"challenger": _mention(duel.challenger_id), "opponent": _mention(duel.opponent_id)}
    match view.status:
        case DuelStatus.PENDING:
            text = _(
                "⚔️ {challenger} invites {opponent} to a duel.\n"
                "You both get the same new puzzle, with no hints. Fewer steps wins.\n"
                "-# Expires {when}",
                **people,
                when=when,
            )
            buttons = [
                Button(_("Accept"), ACCEPT.of(duel.id), style=PRIMARY),
                Button(_("Decline"), DECLINE.of(duel.id)),
            ]
            return Reply(text, buttons, ping_user_id=duel.opponent_id)
        case DuelStatus.ACTIVE | DuelStatus.DONE:
            deadline = _("Played in private. Deadline: {when}", when=when)
            lines = [
                _("⚔️ **Duel** · {challenger} against {opponent}", **people),
                puzzle_line(view.duelists[0].game.puzzle),
                "-# " + (_("This duel is over.") if view.status is DuelStatus.DONE else deadline),
            ]
            return Reply("\n".join(lines), _play_buttons(view))
        case DuelStatus.DECLINED:
            return Reply(_("{opponent} declined a duel with {challenger}.", **people))
        case DuelStatus.WITHDRAWN:
            return Reply(
                _("The duel invitation from {challenger} to {opponent} was withdrawn.", **people)
            )
        case DuelStatus.LAPSED:
            return Reply(_("The duel between {challenger} and {opponent} has expired.", **people))


@in_public()
def acceptance(view: DuelView) -> Reply:
    """Pings the challenger once the duel is accepted, since Discord tells nobody of an edit."""
    challenger_id = view.duel.challenger_id
    names = {each.game.user_id: name(each.name) for each in view.duelists}
    text = _(
        "{challenger}, {opponent} accepted your duel.",
        challenger=_mention(challenger_id),
        opponent=names.get(view.duel.opponent_id, _(FORMER_PLAYER)),
    )
    is_on = view.status is DuelStatus.ACTIVE
    return Reply(text, _play_buttons(view), ping_user_id=challenger_id if is_on else None)


def duel_result(view: DuelView, with_picture: bool) -> Reply:
    """Builds the result. Drawing takes a few milliseconds, so call this in a thread."""
    puzzle = view.duelists[0].game.puzzle
    lines = [_("⚔️ **Duel**"), puzzle_line(puzzle), _winner_line(view)]
    text = "\n".join([*lines, *map(_duelist_line, view.duelists)])
    rematch = [Button(_("Rematch"), REMATCH.of(view.duel.id), style=PRIMARY)]
    is_drawn = with_picture and can_draw(w for each in view.duelists for w in each.game.ladder)
    if not is_drawn or any(each.played_quiet_word for each in view.duelists):
        return Reply(text, rematch)
    climbs = [
        (each.name, Climb(each.game.ladder, puzzle.end, language=puzzle.language))
        for each in view.duelists
    ]
    ladders = " ".join(f"{who}: {', '.join(climb.ladder)}." for who, climb in climbs)
    alt_text = _("Two ladders, side by side. {ladders}", ladders=ladders)
    return Reply(text, rematch, picture=Picture(draw_side_by_side(climbs), "duel.png", alt_text))


def is_result(view: DuelView, message: discord.Message) -> bool:
    """Recognises a duel's result, in any language. It alone has both ladders."""
    puzzle = view.duelists[0].game.puzzle
    pair = headline(puzzle.start, puzzle.end, puzzle.language)
    parts = [pair, *(ladder_line(d.game) for d in view.duelists)]
    return all(part in message.content for part in parts)


def refusal(error: DuelError) -> str:
    match error.fault:
        case DuelFault.OPPONENT_IS_BOT:
            return _("Bots do not duel. Choose a person, or try `/practice`.")
        case DuelFault.OPPONENT_IS_SELF:
            return _("You cannot duel yourself. Try `/practice`.")
        case DuelFault.ALREADY_DUELLING:
            return _("You two already have a duel under way. You can start another when it ends.")
        case DuelFault.LAST_CHALLENGE_UNANSWERED:
            return _(
                "They have not accepted your last invitation. Give them a day before you ask again."
            )
        case DuelFault.TOO_MANY_SENT:
            return _("You have sent too many duel invitations in the last hour. Try again later.")
        case DuelFault.TOO_MANY_RECEIVED:
            return _("They have had too many duel invitations in the last hour. Try again later.")
        case DuelFault.TOO_MANY_PLAYED:
            return _(
                "One of you has reached the limit of {most} duels a day. Try again tomorrow.",
                most=MOST_IN_A_DAY,
            )
        case DuelFault.NOT_THE_OPPONENT:
            return _("Only the member you invited can accept.")
        case DuelFault.NOT_INVOLVED:
            return _("That duel is between two other people. `/duel` starts your own.")


def _mention(user_id: int) -> str:
    return _(FORMER_PLAYER) if user_id == ERASED else f"<@{user_id}>"


def _play_buttons(view: DuelView) -> list[Button]:
    play = Button(_("Play"), PLAY_DUEL.of(view.duel.id), style=PRIMARY)
    return [play] if view.status is DuelStatus.ACTIVE else []


def _winner_line(view: DuelView) -> str:
    if view.duel.winner_id is None:
        return _("**A draw.**")
    winners = [name(d.name) for d in view.duelists if d.game.user_id == view.duel.winner_id]
    return _("🏆 **{winner} wins.**", winner=winners[0] if winners else _(FORMER_PLAYER))


def _duelist_line(duelist: Duelist) -> str:
    title = duelist_title(duelist, Markdown())
    return titled_ladder(title, ladder_line(duelist.game), duelist.played_quiet_word)
