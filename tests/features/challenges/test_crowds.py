"""Challenges with many players, and people with many challenges."""

import pytest

from bot.db.schema import scripts_in
from bot.features.play.service.games import GameAction
from bot.features.play.store import games
from bot.features.servers.rules.members import Player
from tests import databases
from tests.world import plain

AT_PAR, OVER_PAR = "cord card ward warm", "cord corn worn warn warm"
AUTHOR = Player(1, 1, "author")


@pytest.fixture
async def challenge(features):
    return (await features.challenges.service.set(AUTHOR, 100, ("cold", "warm"))).challenge


@pytest.fixture
def play(features, challenge):
    async def play(user_id, words=None, hints=0):
        player = Player(1, user_id, f"player {user_id}")
        board = await features.challenges.service.join(challenge.id, player, None)
        action = GameAction(board.game.id, user_id, 1)
        for version in range(hints):
            await features.play.games.hint(action, version)
        return await features.play.games.guess_in(action, words) if words else board

    return play


async def test_a_finish_loads_no_other_players_game(features, play, monkeypatch):
    for user_id in range(10, 18):
        await play(user_id, AT_PAR)
    loaded, game_from = set(), games._game_from
    monkeypatch.setattr(games, "_game_from", lambda r: loaded.add(r["user_id"]) or game_from(r))

    view = await features.challenges.service.view_of((await play(20, OVER_PAR)).game)

    assert loaded == {20}
    places = [(entry.rank, entry.user_id) for entry in view.standings.entries]
    assert places == [(1, 10), (1, 11), (1, 12), (1, 13), (1, 14), (9, 20)]
    assert view.standings.finishers == 9


async def test_a_ban_and_an_erasure_each_move_the_others_up(features, play, location):
    for user_id in (10, 11, 12):
        await play(user_id, AT_PAR)
    board = await play(20, OVER_PAR)

    databases.sql(location, "INSERT INTO bans (server_id, user_id) VALUES (1, 10)")
    await features.privacy.service.erase(11)

    view = await features.challenges.service.view_of(board.game)
    assert [(entry.rank, entry.user_id) for entry in view.standings.entries] == [(1, 12), (2, 20)]
    assert view.standings.finishers == 2


async def test_the_migration_ranks_the_games_of_an_earlier_release_alike(
    features, play, location, engine
):
    await play(AUTHOR.user_id, AT_PAR)
    await play(10, AT_PAR)
    await play(11, OVER_PAR, hints=2)
    await play(12, "bold")
    await play(12, f"cold {AT_PAR}")
    await play(13, "cord")
    await features.play.games.give_up(GameAction((await play(14)).game.id, 14, 1))
    tables = ("contest_entries", "contest_tallies")

    def stored():
        return [databases.sql(location, f"SELECT * FROM {each} ORDER BY 1, 2") for each in tables]

    as_played = stored()
    for table in tables:
        databases.sql(location, f"DROP TABLE {table}")
    scripts = scripts_in("migrations/postgres" if engine == "postgres" else "migrations")
    script = next(each for each in scripts.values() if "TABLE contest_entries" in each)
    for statement in script.split(";")[:-1]:
        databases.sql(location, statement)

    assert stored() == as_played
    assert [row[-2:] for row in as_played[0]] == [(10, True), (6, False), (10, False), (0, False)]


async def test_ending_closes_a_crowds_games_a_few_at_a_time(world, monkeypatch):
    monkeypatch.setattr("bot.features.contests.store.deadlines.GAMES_PER_STEP", 2)
    card = await world.slash("challenge", start="cold", end="warm")
    for number in range(5):
        await world.click(card, "Play", world.member(f"player {number}"))

    await world.click(await world.click(card, "End it"), "Yes, end it")
    await world.wait(seconds=1)

    assert world.sql("SELECT deadline FROM games") == 5 * world.sql(
        "SELECT closes_at FROM challenges"
    )


async def test_ended_challenges_count_towards_a_persons_limit(world, monkeypatch):
    monkeypatch.setattr("bot.features.challenges.rules.MOST_KEPT_EACH", 1)
    await world.slash("challenge")
    await world.wait(days=2)
    assert "challenges lately" in plain(await world.slash("challenge"))
    await world.wait(days=30)
    assert "Anyone here can play" in plain(await world.slash("challenge"))
