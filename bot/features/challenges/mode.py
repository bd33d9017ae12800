"""A challenge as a way to play, and its part of the board."""

from contextlib import suppress

from bot.custom_ids import CustomId
from bot.db.session import Session
from bot.engine.words import ARROW
from bot.errors import InputError
from bot.features.challenges.rules import CHALLENGE, Challenge, ChallengeError, ChallengeView
from bot.features.challenges.service import ChallengeService
from bot.features.contests.mode import ContestMode, standings_table
from bot.features.contests.store import deadlines
from bot.features.play import actions
from bot.features.play.rules.game import Ladder, OpenPuzzle
from bot.features.play.rules.requests import GameRequest, Visitor
from bot.features.play.rules.view import Action, BoardView, Markup
from bot.features.play.service.boards import Board
from bot.locales import _, in_public
from bot.sources.languages import shown_in_capitals

PLAY_CHALLENGE = CustomId("challenge:play", challenge=int)


class ChallengeMode(ContestMode[Challenge, ChallengeView]):
    key = CHALLENGE
    requests = (CHALLENGE,)
    contests: ChallengeService

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Challenge")

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        with suppress(ChallengeError):
            if visitor.player:
                return await self.contests.join(request.number, visitor.player, card_id=None)
        raise InputError(_("That challenge has closed."))

    def after_ban(self, db: Session, server_id: int, now: int) -> None:
        for challenge in self.contests.open_in(db, server_id, now):
            deadlines.update_card(db, challenge, at=now)

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        return _("That would give away a challenge."), actions.play(PLAY_CHALLENGE.of(spoiled.id))

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        if view.play:
            view.play.cost_of_giving_up = _("You cannot try this challenge again.")
        if not (view.finish and (found := await self.contests.view_of(board.game))):
            return
        user_id, language = board.game.user_id, view.language
        if found.standings.entries:
            view.tables.append(standings_table(found.standings, user_id, view.markup))
        if not found.challenge.ranks(user_id):
            view.notes.append(
                _("You chose the words for this challenge, so you are not in its standings.")
            )
        if found.answer and not view.is_finished:
            view.finish.verdict = closed_notice(found.answer, language, view.markup)
        ends = (shown_in_capitals(word, language) for word in (view.ladder[0], view.target))
        view.shared.facts.append(ARROW.join(ends))
        if found.answer is None:
            with in_public():
                view.shared.actions.append(actions.play(PLAY_CHALLENGE.of(found.challenge.id)))


def closed_notice(answer: Ladder, language: str, markup: Markup) -> str:
    return _("Closed. At par: {ladder}", ladder=markup.ladder(answer, language))
