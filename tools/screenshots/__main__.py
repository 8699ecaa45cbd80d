"""Makes the docs' pictures by playing hands through the real bot: python -m tools.screenshots"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import chain, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

from bot.launch.logs import start_logging
from bot.tables import manager
from engine.cards import DECK_WITH_JOKERS, read_cards
from engine.games import GAMES
from engine.guandan.cards import DECK, HAND_SIZE, without
from tools.screenshots.browser import camera
from tools.testing.simulated_server import SimulatedServer, open_club

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GUANDAN_HANDS = (
    "R 2h 2s As Ad Kh Kc Kd Qs Qc Js Jh Jc Jd Ts 9s 9d 8s 7c 7d 6h 5s 5c 4d 4c 3h 3c",
    "6s 6c 6d 3s 3d",
    "8h 8c 8d 4h 4s",
    "Th Tc 2h 5h 5d",
)


async def doudizhu_choice(club: SimulatedServer) -> None:
    """Mei, the landlord, leads a straight. Jun beats it, and she has several answers."""
    deck = Random(3).sample(DECK_WITH_JOKERS, 54)  # a stacked hand takes the first suits that it finds
    club.stack_doudizhu("R222AKQQJT9876543", "BAKJT987655443", bottom="2K8", deck=deck)
    await club.deal("doudizhu", club.mei, club.jun)
    await club.mei.press("Bid 3")
    await club.mei.slash("play", cards="34567")
    await club.jun.slash("play", cards="56789")


async def guandan_choice(club: SimulatedServer) -> None:
    """Three full houses, the last with a wild card, come round to Mei, who has arranged her hand."""
    hands = [*map(read_cards, GUANDAN_HANDS)]
    spare = iter(Random(3).sample(rest := without(DECK, chain(*hands)), len(rest)))
    club._stack([card for hand in hands for card in islice(chain(hand, spare), HAND_SIZE)], 1)
    bo = club.member("Bo")
    await club.mei.slash("guandan")
    for player, team in (club.jun, "Blue"), (club.lan, "Red"), (bo, "Blue"):
        await player.press(f"Join {team}", club.table)
    await club.mei.press("Start")
    for player, cards in zip((club.jun, club.lan, bo), GUANDAN_HANDS[1:], strict=True):
        await player.slash("play", cards=cards)
    await club.mei.press("Arrange")


def side_by_side(paths: list[Path]) -> Image.Image:
    shots = [Image.open(path).convert("RGB") for path in paths]
    width, height = shots[0].width, max(shot.height for shot in shots)
    sheet = Image.new("RGB", (width * len(shots), height), shots[0].getpixel((0, 0)))
    for column, shot in enumerate(shots):
        sheet.paste(shot, (column * width, 0))
    return sheet


async def photograph(scene: Callable[[SimulatedServer], Awaitable[None]], picture: Path) -> None:
    """The table as a watcher sees it, beside Mei's panel."""
    with TemporaryDirectory() as folder:
        table, panel = Path(folder, "table.png"), Path(folder, "panel.png")
        async with open_club(f"sqlite:///{folder}/club.sqlite3") as club:
            club.env.backend.edit_bot_profile("Paizhuo")
            await scene(club)
            async with camera(club.env, club.channel) as cam:
                await cam.shoot(club.member("Wen").actor, table, phone=True, last=1, zoom=2)
                await cam.shoot(club.mei.actor, panel, phone=True, last=1, zoom=2)
        side_by_side([table, panel]).save(picture, optimize=True)
    print(f"Wrote {picture}")


async def main() -> None:
    start_logging()
    for game in GAMES.values():
        game.computers.warm_up()  # or the simulator would tire of waiting for it
    with patch.object(manager, "ACCENTS", manager.ACCENTS[3:4]):
        await photograph(doudizhu_choice, IMAGES / "hand.png")
        await photograph(guandan_choice, IMAGES / "guandan.png")


if __name__ == "__main__":
    asyncio.run(main())
