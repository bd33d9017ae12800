"""What the modes of contests share, and standings in words."""

from collections.abc import Iterable
from typing import Generic

from bot.db.session import Session
from bot.features.contests.rules import Entry, Standings
from bot.features.contests.service import C, ContestService, V
from bot.features.play import actions
from bot.features.play.rules.game import Game, OpenPuzzle
from bot.features.play.rules.requests import GameRequest, OpenPuzzleSearch, Visitor
from bot.features.play.rules.view import HomeChoices, Markup, Table, TableRow
from bot.features.play.service.modes import Mode
from bot.features.play.wording import stars_suffix
from bot.locales import _, amounts, ngettext


class ContestMode(Mode, Generic[C, V]):
    def __init__(self, contests: ContestService[C, V]) -> None:
        self.contests = contests

    def after_finish(self, db: Session, game: Game, now: int) -> None:
        if contest := self.contests.of_puzzle(db, game.puzzle_id):
            self.contests.record_finish(db, contest, game, now)

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterable[OpenPuzzle]:
        return self.contests.open_puzzles(db, search)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        """A mode that players join late must also `open` a game. `number` is the contest's ID."""
        for each, game in await self.contests.open_to(visitor.player) if visitor.player else ():
            request = GameRequest(self.key, number=each.id)
            if game:
                request = GameRequest(actions.RESUME, game.id)
            home.open_games.append(actions.resume(self.name(0, False), each.puzzle, request))


def standings_table(standings: Standings, reader_id: int | None, markup: Markup) -> Table:
    rows = [
        TableRow(entry.rank, markup.name(entry.name), _result(entry), entry.user_id == reader_id)
        for entry in standings.entries
    ]
    footer = ngettext("{n} player has finished", "{n} players have finished", standings.finishers)
    return Table(_("Standings"), rows, footer)


def _result(entry: Entry) -> str:
    if entry.steps is None:
        return _("gave up")
    facts = [amounts.steps(entry.steps), *([amounts.hints(entry.hints)] if entry.hints else [])]
    return ", ".join(facts) + stars_suffix(entry.has_star)
