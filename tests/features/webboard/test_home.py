"""What the home and its pages are told."""

from datetime import date, timedelta

import pytest

from tests.features.webboard.rig import BOB, COLD_TO_WARM


async def test_the_home_lists_each_open_game_and_opens_it(host, client):
    await host.ready()
    page = await client()
    await host.begin_duel()
    await host.server.say("!challenge")
    await host.link(command="practice")
    await host.server.say("!race")

    home = (await page.call("home"))[1]

    assert [each["request"]["mode"] for each in home["today"]] == ["daily", "world"]
    assert [each["label"] for each in home["open_games"]] == [
        "Daily #1",
        "Practice",
        "Duel",
        "Challenge",
    ]
    assert (len(home["matches"]), "1400" in home["practice"][0]["detail"]) == (1, True)
    for choice in home["open_games"]:
        game = (await page.call("games", choice["request"]))[1]
        assert choice["detail"].startswith(f"{game['ladder'][0]} → {game['target']}".upper())
    bobs = await client(BOB)
    assert (await bobs.call("games", home["open_games"][1]["request"]))[0] == 404
    assert (await bobs.call("games", {"mode": "challenge", "number": 99}))[0] == 409


async def test_stats_the_leaderboard_and_the_calendar_follow_results(host, client):
    host.server.nicks[str(BOB)] = "<b>Otter</b>"
    await host.guess("bold bald bard ward warm", by=BOB)
    await host.guess(" ".join(COLD_TO_WARM))
    alice, bob = await client(), await client(BOB)

    stats = (await bob.call("stats"))[1]
    assert {bar["label"]: bar["count"] for bar in stats["bars"] if bar["count"]} == {"+1": 1}
    for period, scores in [("week", ["10 pts ⭐", "8 pts"]), ("streak", ["1 day", "1 day"])]:
        rows = (await bob.call("leaderboard", {"period": period, "page": 7}))[1]["table"]["rows"]
        assert [row["score"][:2] for row in rows] == [score[:2] for score in scores]
        assert [row["name"] for row in rows if row["is_own"]] == ["<b>Otter</b>"]
    assert (await bob.call("leaderboard", {"period": "ever"}))[0] == 400
    for page, outcome in [(alice, "at-par"), (bob, "solved"), (await client(5000), "not-played")]:
        [day] = (await page.call("calendar", {}))[1]["month"]["days"]
        assert (day["outcome"], day["is_today"]) == (outcome, True)


async def test_the_calendar_opens_a_past_daily_and_marks_it_as_solved_later(host, client):
    [(first,)] = host.sql("SELECT date FROM days")
    first = date.fromisoformat(first) - timedelta(days=31)
    await host.skip_days(31)
    page = await client()

    earlier = (await page.call("calendar", {"month": "0001-01-01"}))[1]["month"]
    [day] = earlier["days"]
    assert (earlier["earlier"], day["day"], day["outcome"]) == (None, first.day, "not-played")
    assert (await page.call("calendar", {"month": "9999-12-31"}))[1]["month"]["later"] is None

    page.game = (await page.call("games", day["request"]))[1]["id"]
    await page.play(*COLD_TO_WARM[1:])
    [day] = (await page.call("calendar", {"month": first.isoformat()}))[1]["month"]["days"]
    assert day["outcome"] == "solved-later"


async def test_a_link_from_a_dm_offers_the_switch_to_its_games_server(host, client):
    await host.ready()
    page = await client()
    host.sql("UPDATE web_sessions SET has_daily = 0, channel_id = 0")  # As a DM's link is stored.

    home = (await page.call("home"))[1]

    assert (home["has_scores"], [each["is_current"] for each in home["servers"]]) == (
        False,
        [False],
    )


async def test_the_heading_of_todays_games_is_not_the_leaderboards_short_label(host, client):
    host.server.locale = "fr"
    page = await client()

    texts = (await page.call("visit", {"is_page": True, "language": "en"}))[1]["texts"]

    periods = (await page.call("leaderboard", {}))[1]["periods"]
    assert texts["today"] not in [each["label"] for each in periods]


@pytest.mark.slow
async def test_the_home_says_that_todays_daily_is_finished(host, client):
    page = await client()

    async def detail():
        return (await page.call("home"))[1]["today"][0]["detail"]

    assert "for points" in await detail()
    await host.guess("cord card ward warm")
    assert "Finished" in await detail()
