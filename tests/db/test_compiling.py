"""SQLite compiles a statement on every use if a parameter could choose a partial index."""

import sqlite3

import pytest

pytestmark = pytest.mark.database("sqlite")


async def test_a_second_players_game_compiles_no_statement(open_world, monkeypatch):
    connect, compiled = sqlite3.connect, []

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            compiled.append(table)
        return sqlite3.SQLITE_OK

    def connect_and_listen(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_authorizer(note)  # It is asked only while a statement is being compiled.
        return connection

    async def play(name):
        compiled.clear()
        player = world.member(name)
        await world.slash("daily", by=player)
        await world.slash("ladder", by=player, start="cold", end="warm")
        for word in ["cord", "card", "ward", "warm"]:
            await world.slash("guess", by=player, words=word)
        await world.slash("leaderboard", by=player)
        return {*compiled}

    monkeypatch.setattr(sqlite3, "connect", connect_and_listen)
    world = await open_world()
    await world.rig("cold cord card ward warm")

    assert "games" in await play("first")
    assert await play("second") == set()
