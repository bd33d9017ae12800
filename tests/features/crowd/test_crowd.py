from io import BytesIO

import pytest
from PIL import Image

from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from tests.facts import tells
from tests.world import buttons, plain

BEST, OTHER = "cord card ward warm", "cord word worm warm"
LONG_WAY = "hold bold bald bard ward warm"


@pytest.fixture(autouse=True)
async def rigged(world):
    await world.rig(f"cold {BEST}")


async def finish(world, words, by=None):
    await world.slash("daily", by=by)
    return await world.slash("guess", by=by, words=words)


async def others_play(world, *ladders):
    """Each gives up, if their words stop short."""
    play, server_id = world.features.play, world.guild.id
    [(last_id,)] = world.sql("SELECT COALESCE(MAX(user_id), 0) FROM games WHERE user_id < 1000")
    with world.env.time_context():
        for user_id, words in enumerate(ladders, start=last_id + 1):
            board = await play.games.guess(Player(server_id, user_id, f"other{user_id}"), words)
            assert board.turn.mistake is None
            await play.games.give_up(GameAction(board.game.id, user_id, server_id))


def crowd(message):
    lines = plain(message).replace("`", "").replace("\xa0", " ").replace(":\n", ": ").splitlines()
    return "\n".join(line for line in lines if "👥" in line or "ost common" in line)


async def test_a_finish_shows_counts_of_steps_the_route_and_the_turn_and_nothing_before(world):
    await others_play(world, BEST, BEST, LONG_WAY, "hold")
    playing = await world.slash("daily")
    assert (crowd(playing), "Crowd" in buttons(playing)) == ("", False)

    steps, route, turn = crowd(await finish(world, BEST)).splitlines()
    assert tells(steps, "5 players", "3 · 3 · 3 · 4")
    assert tells(route, "You took", "3 of 5")
    assert tells(turn, "2 of 5", "cold → hold")
    assert "other" not in plain(await world.slash("daily")).replace("others", "")


async def test_many_players_are_given_as_shares(world):
    await others_play(world, *[BEST] * 14, *[OTHER] * 5)
    assert "100% · 75% · 75% · 75%" in plain(await finish(world, BEST)).splitlines()


async def test_a_first_finisher_can_come_back_for_the_map(world):
    done = await finish(world, BEST)
    assert crowd(done) == ""
    alone = await world.click(done, "Crowd")
    assert "first to finish" in plain(alone)
    await others_play(world, OTHER)
    later = await world.click(await world.click(alone, "Back"), "Crowd")
    assert tells(crowd(later), "2 players", "2 · 1 · 1 · 1")
    assert "ost common" not in crowd(later)  # One player's route is their own.
    assert Image.open(BytesIO(await later.attachments[0].read())).width < 800


async def test_a_hunts_words_stay_face_down_until_found_or_turned_up(world):
    await others_play(world, OTHER, OTHER, *["cord word wore"] * 2)
    done = await finish(world, BEST)
    assert "ost common" not in crowd(done)
    message = await world.click(await world.slash("daily"), "Crowd")
    assert "cold → cord → ???? → ???? → warm" in crowd(message)
    assert "is hidden" in crowd(message)
    assert [word for word in ("word", "worm", "wore") if word in crowd(message)] == []

    await world.guess_in_box(await world.click(done, "Hunt for more"), "cord word ward warm")
    partly = await world.slash("daily")
    assert "word → wore" in crowd(partly)
    assert "cord → word → ???? → warm" in crowd(await world.click(partly, "Crowd"))
    await world.give_up(await world.click(await world.slash("daily"), "Hunt for more"))
    assert "cord → word → worm → warm" in crowd(await world.slash("daily"))


async def test_a_replay_sees_the_days_crowd_with_blocked_and_rude_words_masked(world):
    await others_play(world, *["cord cork cock"] * 4, *[LONG_WAY] * 2)
    world.sql("DELETE FROM crowd_counts WHERE words = 'cord cork'")
    await world.slash("words block", by=world.admin, word="hold")
    await world.wait(days=1, hours=2)
    done = await world.give_up(await world.slash("archive", number=1))
    assert "cold → •••• " in crowd(done)
    assert "cork → ••••" in crowd(done)
    assert "6 players" in crowd(done)  # A replay is not counted.


async def test_voids_bans_and_erasure_leave_the_counts_and_come_back_once(world):
    async def moderate(command, **options):
        await world.slash(f"scores {command}", by=world.admin, member=cheat, **options)
        return crowd(await world.slash("daily"))

    cheat, leaver = world.member("cheat"), world.member("leaver")
    await finish(world, BEST)
    await finish(world, OTHER, by=leaver)
    before = world.sql("SELECT * FROM crowd_counts ORDER BY kind, words")
    await moderate("ban")
    await finish(world, LONG_WAY, by=cheat)
    assert "2 players" in await moderate("void", number=1)
    assert "2 players" in await moderate("unban")
    assert "3 players" in await moderate("restore", number=1)
    assert "2 players" in await moderate("ban")
    assert "3 players" in await moderate("unban")
    assert "2 players" in await moderate("void", number=1)
    await world.erase(by=cheat)
    assert world.sql("SELECT * FROM crowd_counts ORDER BY kind, words") == before
    await world.erase(by=leaver)
    assert world.sql("SELECT * FROM crowd_counts WHERE words LIKE '%worm%' OR players > 1") == []


async def test_the_recap_tells_it_only_once_the_late_hour_is_over_and_it_expires(world):
    await world.set_up()
    await others_play(world, OTHER, OTHER, "hold", "hold")
    await world.wait(days=1, minutes=30)
    assert "so far" in plain(world.cards()[-1])
    assert crowd(world.cards()[-1]) == ""
    await world.wait(hours=1)
    await world.wait(minutes=1)
    [line] = crowd(world.cards()[-1]).splitlines()
    assert tells(line, "2 of 4", "cord → word → worm", "cold → hold")
    assert "other" not in line

    await world.wait(days=30)
    with world.env.time_context():
        await world.features.privacy.service.sweep(lambda server_id: True)
    assert world.sql("SELECT * FROM crowd_counts") == world.sql("SELECT * FROM crowds") == []


async def test_the_world_daily_adds_up_its_split_counts(world):
    features = world.features
    with world.env.time_context():
        for user_id in range(1, 16):
            game = (await features.world.service.open(user_id, None)).game
            words = " ".join(game.puzzle.ladder)
            await features.play.games.guess_in(GameAction(game.id, user_id, None), words)
    done = await world.guess_in_box(await world.slash("world"), words)
    assert tells(crowd(done), "16 players", "16 · 16 · 16")
    assert "16 of 16" in crowd(done)
    assert world.sql("SELECT COUNT(*) FROM crowd_counts WHERE kind = 'route'") == [(13,)]
