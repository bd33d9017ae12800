from tests.world import buttons, plain


async def test_either_player_can_offer_a_rematch_from_the_result(world):
    bob = world.member("bob")
    await bob.click(await world.slash("duel", member=bob), label="Accept")
    for player in (world.alice, bob):
        await world.click(await world.slash("giveup", by=player), "Yes, give up", player)
    [result] = [each for each in world.public() if "Rematch" in buttons(each)]

    assert "other people" in plain(await world.click(result, "Rematch", world.admin))
    offer = await world.click(result, "Rematch", bob)
    await world.click(offer, "Accept")

    latest = "SELECT challenger_id, opponent_id, status FROM duels WHERE duel_id = 2"
    assert (offer.ephemeral, world.sql(latest)) == (False, [(bob.id, world.alice.id, "active")])
