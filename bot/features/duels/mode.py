"""A duel as a way to play, and its part of the board."""

from bot.custom_ids import CustomId
from bot.features.contests.mode import ContestMode
from bot.features.duels.rules import DUEL, Duel, DuelStatus
from bot.features.duels.service import Duelist, DuelService, DuelView
from bot.features.play import actions
from bot.features.play.rules.game import Game, OpenPuzzle, Status
from bot.features.play.rules.view import Action, BoardView, Finish, Markup, OtherLadder
from bot.features.play.service.boards import Board
from bot.locales import N_, _, amounts

PLAY_DUEL = CustomId("duel:play", duel=int)
FORMER_PLAYER = N_("A former player")


class DuelMode(ContestMode[Duel, DuelView]):
    """The bot posts both ladders, so there is nothing to share or to hunt for."""

    key = DUEL
    is_shareable = has_hints = has_hunt = False
    shows_banned_players = True
    contests: DuelService

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Duel")

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        return _("That would give away your duel."), actions.play(PLAY_DUEL.of(spoiled.id))

    async def stats_line(self, server_id: int, user_id: int) -> str:
        record = await self.contests.record(server_id, user_id)
        return _("Duels: {won:,} won · {drawn:,} drawn · {lost:,} lost", **record._asdict())

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        if (duel := await self.contests.view_of(board.game)) is None:
            return
        markup, is_done = view.markup, duel.status is DuelStatus.DONE
        rivals = [each for each in duel.duelists if each.game.id != board.game.id]
        rival = markup.name(rivals[0].name) if rivals else _(FORMER_PLAYER)
        view.title = _("Duel against {rival}", rival=rival)
        if view.play:
            view.play.cost_of_giving_up = _("You lose, unless your opponent gives up too.")
        elif view.finish and view.is_finished and is_done:
            _lead_with_winner(view.finish, duel.duel, board.game, rival, markup)
        elif view.is_finished:
            view.notes.append(_why_undecided(duel, board.game, rival, markup))
        elif view.finish:
            lost = _("Time ran out, so {rival} wins.", rival=rival)
            view.finish.announce(lost if is_done else _("This duel has expired."))
        if is_done:  # Until then, the rival's words are secret.
            view.ladders += [
                OtherLadder(duelist_title(each, markup), each.game.ladder, each.played_quiet_word)
                for each in rivals
            ]


def duelist_title(duelist: Duelist, markup: Markup) -> str:
    game = duelist.game
    results = {Status.PLAYING: _("did not finish"), Status.GAVE_UP: _("gave up")}
    result = results.get(game.status) or amounts.steps(game.steps)
    return f"{markup.strong(markup.name(duelist.name))}, {result}"


def _lead_with_winner(finish: Finish, duel: Duel, game: Game, rival: str, markup: Markup) -> None:
    finish.is_a_win = duel.winner_id == game.user_id
    if finish.is_a_win:
        finish.heading = _("You win the duel!")
    elif duel.winner_id is None:
        finish.heading = _("The duel is a draw.")
    else:
        finish.heading = _("{rival} wins the duel.", rival=rival)
    finish.verdict = f"{markup.strong(finish.heading)}\n{finish.verdict}"


def _why_undecided(view: DuelView, game: Game, rival: str, markup: Markup) -> str:
    if view.status is DuelStatus.LAPSED:
        return _("{rival} did not finish in time.", rival=rival)
    if game.status is Status.GAVE_UP:
        return _("Waiting for {rival}. I will post the result.", rival=rival)
    return _(
        "Waiting for {rival}. I will post the result. If they have not finished {when}, you win.",
        rival=rival,
        when=markup.time(view.duel.closes_at),
    )
