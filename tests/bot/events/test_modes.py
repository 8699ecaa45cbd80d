from tests.support.events import Night


async def test_a_duplicate_deal_has_the_same_wild_rank_at_each_table(club):
    night = Night(club, 6)
    await night.begin("doudizhu", rounds=1, hands=1, duplicate=True, mode="wild")
    wild_ranks = []
    for table in night.tables:
        players = night.at(table)
        await night.ready(*players)
        while (public := club.app.tables.get(table.id).table.hand.state.public).phase != "playing":
            player = next(each for each in players if "Your turn" in night.panel(each).text)
            await player.take_turn(night.panel(player))
        wild_ranks.append(public.wild)
        landlord = next(each for each in players if "You are the landlord" in night.panel(each).text)
        for _ in range(2):
            await landlord.press("Concede", night.panel(landlord))

    assert wild_ranks[0] == wild_ranks[1] != ""
    assert await club.rows("SELECT status FROM hands") == [("settled",)] * 2
