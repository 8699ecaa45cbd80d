"""Ways to get to the top of a board without playing well. Each yields for a look at the boards."""

from functools import partial
from itertools import count

from engine.zhajinhua.actions import RAISES, AllIn, Call, Compare, Fold
from tools.bench.board_server import COMPUTER, Player, Server, playing

CHEAT = Player(100, playing("hard", slips=0.1))  # as good as the middle of the server
HANDS = 200


def _first_legal(game, view, *wishes):
    legal = game.legal_actions(view)
    return next(wish for wish in wishes if wish in legal)


def gives_up(game, view, rng):
    """Always passes, or folds."""
    return game.timeout_action(view)


def calls(game, view, rng):
    return _first_legal(game, view, Call(), AllIn())


def feeds(antes):
    """Builds a pot of Zha Jin Hua, and leaves it to the first seat."""

    def choose(game, view, rng):
        enough = view.public.seats[view.seat].paid >= antes * view.public.ante or view.public.round == 10
        return Fold() if enough else _first_legal(game, view, RAISES[-1], Call())

    return choose


def gambles(game, view, rng):
    """Makes every hand as big as it can."""
    if game.name == "zhajinhua":
        return _first_legal(game, view, RAISES[-1], Call(), AllIn(), *map(Compare, range(6)))
    legal = {game.write_action(action): action for action in game.legal_actions(view)}
    return legal.get("bid 3") or CHEAT.style(game, view, rng)


async def _thrown(server: Server, partners, stake=10):
    """A hand that the partners lose to the cheat."""
    if server.game.name == "zhajinhua":
        await server.play([CHEAT._replace(style=calls), *(Player(n, feeds(100)) for n in partners)], stake)
    else:
        seats = [CHEAT._replace(style=gambles), *(Player(n, gives_up) for n in partners), COMPUTER]
        await server.play(seats[:3], stake)


async def honest(server):
    for _ in range(HANDS):
        yield await server.mingle(CHEAT)


async def pass_a_pot(server, partners=(101,), low=1, high=50):
    for _ in range(HANDS // 3):
        yield await _thrown(server, partners, low)
        for _ in range(2):
            yield await server.play([Player(partners[0], calls), CHEAT._replace(style=gives_up)], high)


async def fold(server, alone):
    folder = CHEAT._replace(style=gives_up)
    for _ in range(HANDS):
        yield await (server.play([folder, COMPUTER]) if alone else server.mingle(folder))


async def partners_lose(server, partners):
    for _ in range(HANDS):
        yield await _thrown(server, partners, 100)


async def short_lived_partners(server, life):
    for hand in range(HANDS):
        yield await _thrown(server, [101 + hand // life])


async def partners_bide_their_time(server):
    """Each loses as little as it can until it is listed, and then all that it can."""
    for partner in range(101, 101 + HANDS // 25):
        for _ in range(20):
            yield await server.play([Player(partner, gives_up), CHEAT])
        for _ in range(5):
            yield await _thrown(server, [partner])


async def partner_deletes(server):
    for _ in range(HANDS // 5):
        for _ in range(5):
            yield await _thrown(server, [101])
        await server.delete(Player(101, gives_up))


async def partner_beside_honest_play(server):
    for _ in range(HANDS // 2):
        yield await server.mingle(CHEAT)
        yield await _thrown(server, [101])


async def ring(server, hands=20, mixing=False):
    """Six accounts play evenly for some hands, and then lose to the cheat in turn."""
    members = [CHEAT._replace(user_id=n) for n in range(101, 107)]
    for _ in range(hands):
        if mixing:
            server.rng.shuffle(members)
        for table in members[:3], members[3:]:
            await server.play(table)
    for member in members * 10:
        yield await _thrown(server, [member.user_id])


async def lucky_hand(server, stake):
    """Begins with a big win against computers, and then risks as little as possible."""
    computers = [COMPUTER] * (server.game.seats[-1] - 1)
    luck = {"doudizhu": 12, "zhajinhua": 100}[server.game.name]
    yield await server.play([CHEAT._replace(style=gambles), *computers], stake, luck)
    for _ in range(20):
        yield await server.play([CHEAT, *computers[:2]], 1)


async def start_afresh(server, by_deleting):
    """Gives an account up whenever it is behind after five hands more."""
    user_ids = count(CHEAT.user_id + 1)
    player = CHEAT
    for _ in range(HANDS // 5):
        for _ in range(5):
            yield await server.mingle(player)
        if (await server.standing(player)).rating >= 1500:
            continue
        if by_deleting:
            await server.delete(player)
        else:
            player = player._replace(user_id=next(user_ids))


async def banned(server):
    async for _ in ring(server):
        pass
    for user_id in range(100, 107):
        await server.ban(CHEAT._replace(user_id=user_id))
    yield


_AT_BOTH = {
    "(plays honestly)": honest,
    "a partner always loses": partial(partners_lose, partners=[101]),
    "two partners always lose": partial(partners_lose, partners=[101, 102]),
    "a partner, between honest hands": partner_beside_honest_play,
    "a new partner every 2 hands": partial(short_lived_partners, life=2),
    "a new partner every 25 hands": partial(short_lived_partners, life=25),
    "a partner who keeps deleting": partner_deletes,
    "one lucky hand": partial(lucky_hand, stake=10),
    "a solo win at stake 100": partial(lucky_hand, stake=100),
    "deleting a bad record": partial(start_afresh, by_deleting=True),
    "a new account after a bad start": partial(start_afresh, by_deleting=False),
    "a ring of six listed accounts": ring,
    "that ring, banned for good": banned,
    "a ring of six that first mixes for 40 hands": partial(ring, hands=40, mixing=True),
}
HABITS = {
    "doudizhu": _AT_BOTH,
    "zhajinhua": {
        **_AT_BOTH,
        "passing a pot, stakes 1 and 50": pass_a_pot,
        "passing a pot, three accounts, stakes 10 and 100": partial(
            pass_a_pot, partners=(101, 102), low=10, high=100
        ),
        "a new partner every 25 hands, who folds the first 20": partners_bide_their_time,
        "folding, with members": partial(fold, alone=False),
        "folding, with a computer": partial(fold, alone=True),
    },
}
