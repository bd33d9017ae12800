"""What a race's routes and socket tell a page, and whom."""

import asyncio
import re
from contextlib import ExitStack

import pytest

from bot.features.play.rules.requests import Visitor
from bot.features.races.service.live import RaceWatcher
from bot.features.races.store import racers
from bot.features.servers.rules.members import Player
from tests.features.races.web.party import RaceClient, WebParty
from tests.features.webboard.rig import BOB, CYD, Client, game_of
from tests.hosting.payloads import ALICE


def names(news):
    return [each["name"] for each in news["race"]["racers"]]


@pytest.mark.slow
async def test_a_page_gets_no_puzzle_early_no_answer_early_and_no_rivals_words(host, http):
    party = await WebParty.open(host, BOB, CYD, rounds=2)
    page = RaceClient(http, party.links[BOB])
    live = await page.socket()
    await party.start()
    # Made-up words cannot be confused with the page's own.
    host.sql(
        """UPDATE puzzles SET start_word = 'qqqq', end_word = 'zzzz', ladder = 'qqqq zzzz'
           WHERE puzzle_id = (SELECT puzzle_id FROM race_rounds WHERE round = 2)"""
    )
    countdown = await page.hear(live, lambda news: news["race"]["phase"] == "break")
    assert (countdown["race"]["puzzle"], countdown["game"]) == (None, None)
    assert (0 < countdown["seconds_left"] <= 5, "→" in page.heard) == (True, False)

    page.game = (await page.hear(live, lambda news: news["game"]))["game"]["id"]
    await page.view()
    ladder = await party.round(1)
    await party.solve(ladder, CYD)
    await page.hear(live, lambda news: news["race"]["racers"][0]["status"] == "solved")
    gave_up = await page.act("give-up")
    waiting = await page.hear(live, lambda news: news["game"] is None)
    assert (gave_up["finish"]["best"], waiting["race"]["answer"]) == (None, None)
    assert (await page.call("games/{game}/map"))[0] == 409
    told = [word for word in ladder if re.search(f'"{word}"[],]|{word.upper()}', page.heard)]
    assert told == [ladder[0], ladder[-1]]

    await host.guess(" ".join(ladder))
    standings = await page.hear(live, lambda news: news["race"]["phase"] == "break")
    assert standings["race"]["answer"] == " → ".join(ladder).upper()
    assert [each["points"] for each in standings["race"]["racers"]] == [13, 12, 0]
    assert not re.search("qqqq|zzzz", page.heard, re.IGNORECASE)


async def test_only_a_racer_sees_the_race_and_only_its_starter_starts_it(host, http):
    host.server.nicks[str(CYD)] = "Cyd"
    party = await WebParty.open(host, BOB)
    bob, cyd = RaceClient(http, party.links[BOB]), RaceClient(http, await host.link(CYD), race=1)
    bobs, cyds = await bob.socket(), await cyd.socket()
    assert ((await cyd.hear(cyds))["race"], (await bob.hear(bobs))["start"]) == (None, None)

    status, refused = await bob.call("races/1/start", {})
    assert (status, refused["error"]["code"]) == (409, "not_yours")
    await party.join(CYD)
    assert names(await cyd.hear(cyds, lambda news: news["race"]))[-1] == "Cyd"
    await bob.call("races/1/leave", {})

    await bob.hear(bobs, lambda news: news["race"] is None)
    await cyd.hear(cyds, lambda news: len(names(news)) == 2)


@pytest.mark.slow
async def test_a_rounds_own_link_opens_the_race(host, http):
    party = await WebParty.open(host)
    await party.start()
    await party.round(1)
    link = (await party.join(BOB)).link

    _status, visit = await RaceClient(http, link, race=1).call("visit", {"game": game_of(link)})

    assert (visit["match"], "game" in visit) == (1, False)


async def test_the_watchers_of_a_race_share_each_read(features, monkeypatch):
    lobby, live, reads = features.races.lobby, features.webboard.matches, []
    race = (await lobby.open(Player(1, 1, "ann"), 7, 1, 60))[0].race
    for user_id in range(2, 11):
        await lobby.join(race.id, Player(1, user_id, "bo"))
    game_versions = racers.game_versions
    monkeypatch.setattr(racers, "game_versions", lambda *a: reads.append(a) or game_versions(*a))

    async def heard_by_all():
        for watcher in watchers:
            await asyncio.wait_for(watcher.changed.wait(), 15)
            watcher.changed.clear()
        return {len(each.snapshot.view.racers) for each in watchers}

    with ExitStack() as stack:
        visitors = [Visitor(user_id, "", 1, 7, True) for user_id in range(1, 11)]
        watchers = [RaceWatcher(each.user_id, race.id, visitor=each) for each in visitors]
        for watcher in watchers:
            stack.enter_context(live.admitting(watcher))
        assert (await heard_by_all(), len(reads)) == ({10}, 1)

        await lobby.join(race.id, Player(1, 11, "cy"))

        assert (await heard_by_all(), len(reads)) == ({11}, 2)


async def test_a_new_phase_does_not_wait_for_a_busy_rooms_turn(features, monkeypatch):
    monkeypatch.setattr("bot.features.webboard.service.rooms.SECONDS_BETWEEN_UPDATES", 3600)
    lobby, ann = features.races.lobby, Player(1, 1, "ann")
    race = (await lobby.open(ann, 7, 1, 60))[0].race
    watcher = RaceWatcher(1, race.id, visitor=Visitor(1, "ann", 1, 7, True))

    with features.webboard.matches.admitting(watcher):
        await asyncio.wait_for(watcher.changed.wait(), 15)
        watcher.changed.clear()
        await lobby.start(race.id, ann, is_moderator=False)
        await asyncio.wait_for(watcher.changed.wait(), 15)

    assert watcher.snapshot.view.race.phase == "break"


def modes_in(choices):
    return [each["request"]["mode"] for each in choices]


@pytest.mark.slow
async def test_a_finished_daily_is_not_offered_after_a_race_or_a_world_game(host, http):
    await host.guess("cord card ward warm")
    offered = {}
    for user_id in (ALICE, BOB):
        board = Client(http, await host.link(user_id))
        board.game = (await board.call("games", {"mode": "world"}))[1]["id"]
        offered[user_id] = ["daily" in modes_in((await board.act("give-up"))["finish"]["next"])]

    party = await WebParty.open(host, BOB)
    await party.start()
    await party.solve(await party.round(1), ALICE, BOB)
    for user_id in (ALICE, BOB):
        page = RaceClient(http, party.links[user_id])
        news = await page.hear(await page.socket(), lambda news: news["next"])
        offered[user_id].append("daily" in modes_in(news["next"]))

    assert offered == {ALICE: [False, False], BOB: [True, True]}
