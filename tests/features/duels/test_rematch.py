import pytest

from tests.world import buttons, plain


@pytest.fixture
def bob(world):
    return world.member("bob")


async def result_after_giving_up(world, bob):
    for player in (world.alice, bob):
        await world.click(await world.slash("giveup", by=player), "Yes, give up", player)
    return [each for each in world.public() if "Rematch" in buttons(each)][-1]


@pytest.fixture
async def result(world, bob):
    await bob.click(await world.slash("duel", member=bob), label="Accept")
    return await result_after_giving_up(world, bob)


async def test_either_player_can_offer_a_rematch_from_the_result(world, bob, result):
    assert "other people" in plain(await world.click(result, "Rematch", world.admin))
    offer = await world.click(result, "Rematch", bob)
    await world.click(offer, "Accept")

    latest = "SELECT challenger_id, opponent_id, status FROM duels WHERE duel_id = 2"
    assert (offer.ephemeral, world.sql(latest)) == (False, [(bob.id, world.alice.id, "active")])


async def test_when_both_press_rematch_the_duel_begins(world, bob, result):
    offer = await world.click(result, "Rematch", bob)

    answer = await world.alice.click(result, label="Rematch")
    await world.wait(seconds=60)

    assert world.sql("SELECT status FROM duels ORDER BY duel_id") == [("done",), ("active",)]
    assert "Guess" in buttons(answer.followups[-1])
    shown = {each.id: buttons(each) for each in world.public()}
    assert [shown[each.id] for each in (result, offer, answer.response)] == [
        ["Rematch"],
        ["Play"],
        ["Play"],
    ]
    again = await world.click(await result_after_giving_up(world, bob), "Rematch", bob)
    assert "Accept" in buttons(again)
