from tests.features.webboard.conftest import client, host, http, idle_host  # noqa: F401
from tests.hosting.conftest import server  # noqa: F401


async def test_the_web_opens_the_same_rated_game_and_shows_the_rating(host, client):  # noqa: F811
    page = await client(command="practice")

    status, view = await page.call("games", {"mode": "practice"})
    assert (status, view["id"]) == (200, int(page.game))
    [(ladder,)] = host.sql("SELECT ladder FROM puzzles ORDER BY puzzle_id DESC LIMIT 1")
    finish = (await page.play(*ladder.split()[1:]))["finish"]

    [(rating,)] = host.sql("SELECT rating FROM ratings")
    assert f"{rating} (+{rating - 1400})" in finish["notes"][0]
