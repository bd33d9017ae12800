"""The message board follows what is done on the web."""


async def test_a_move_made_while_the_board_was_on_its_way_is_not_missed(host, client):
    page = await client()
    is_on_its_way = host.server.stall("POST interactions/.*", seconds=0.5)
    guessing = host.server.slash("guess", words="cord")
    await is_on_its_way
    await page.play("card")

    assert "1 step so far" in await guessing
    assert "2 steps so far" in await guessing


async def test_sharing_on_the_web_takes_the_button_off_the_board(host, client):
    page = await client()
    await host.ready()
    solving = host.server.slash("guess", words="cord card ward warm")
    assert "Share" in (await solving).labels

    await page.call("games/{game}/share", {})

    assert "Share" not in (await solving).labels


async def test_stopping_with_an_edit_in_flight_is_quiet(host, client):
    is_editing = host.server.stall("PATCH webhooks/.*")
    await (await client()).play("cord")
    await is_editing

    assert await host.process.stop() == 0
    assert "Traceback" not in host.process.output


async def test_the_board_follows_as_text_if_its_picture_is_refused(host, client):
    page = await client()
    guessing = host.server.slash("guess", words="cord")
    assert (await guessing).payload["pictures"]
    host.server.refuses_files = 403, 400001

    await page.play("card")

    assert "2 steps so far" in await guessing
