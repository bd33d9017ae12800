"""A way to play that the bot has never heard of works from its own declaration alone."""

from bot.features.play.rules.game import OpenPuzzle
from bot.features.play.rules.view import Figure
from bot.features.play.service.modes import Mode
from bot.features.play.store import games
from bot.features.play.store.puzzles import store_puzzle
from bot.features.webboard.web.wording import PlainText
from tests.world import buttons, plain


class Sprint(Mode):
    key = "sprint"
    has_hints = is_shareable = False

    def __init__(self, drawn):
        self.drawn, self.finished, self.puzzle_id = drawn, [], None

    @classmethod
    def name(cls, number, has_clues):
        return "Sprint"

    def begin(self, db, server_id, user_id, now):
        self.puzzle_id = store_puzzle(db, *self.drawn, server_id)
        games.mark_opened(db, games.start(db, self.puzzle_id, user_id, self.key), server_id, now)

    def after_finish(self, db, game, now):
        self.finished.append(game)

    def open_puzzles(self, db, search):
        puzzle = self.drawn.puzzle
        if search.match(puzzle.start, puzzle.end):
            yield OpenPuzzle(self.key, 1, None, self.puzzle_id, puzzle, search.now + 60, True)

    def spoiler_warning(self, spoiled):
        return "That is the sprint.", None

    async def add_to_board(self, board, view):
        view.figures.append(Figure(7, "laps", "Seven laps"))

    async def stats_line(self, server_id, user_id):
        return f"Sprints: {len(self.finished)}"


async def test_it_is_played_guarded_shown_and_counted(world):
    await world.rig("head heal teal tell tall tail")
    play, server_id, user_id = world.features.play, world.guild.id, world.alice.id
    sprint = Sprint(await play.puzzles.of_pair(server_id, user_id, "cold", "warm"))
    play.add_mode(sprint)
    now = int(world.env.now().timestamp())
    await world.features.runtime.database.write(
        lambda db: sprint.begin(db, server_id, user_id, now), server_id
    )

    assert "That is the sprint" in plain(await world.say("!ladder cold warm"))
    assert buttons(await world.slash("guess", words="cord")) == ["Guess", "Undo", "Give up"]
    done = await world.slash("guess", words="card ward warm")

    assert (plain(done).split()[0], "Seven laps" in plain(done)) == ("Sprint", True)
    assert "Share" not in buttons(done)
    assert "Sprints: 1" in plain(await world.slash("stats"))
    board = await world.features.runtime.database.read(
        lambda db: play.boards.of(db, sprint.finished[0], now)
    )
    assert [each.value for each in (await play.views.of(board, PlainText(now))).figures] == [7]
