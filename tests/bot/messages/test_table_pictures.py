from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice, pairwise
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.locales import LANGUAGES, speaking
from bot.messages.images.deck import Size, card_image
from bot.messages.images.table import SeatLook, Setting, Spread
from bot.messages.images.wild import WILD_FACES
from engine.cards import DECK_WITH_JOKERS
from tools.testing.pictured_hands import PICTURED, busy_avatar, busy_setting, crowded_views, random_views

NOBODY = SeatLook(None, None, False)
GREEN = 0x46A758
each_game = pytest.mark.parametrize("name", PICTURED)


def plain(seats):
    return Setting(GREEN, 0, (NOBODY,) * seats)


def opening(name):
    game, picture = PICTURED[name]
    return picture, next(random_views(game, 3, {}, 10, Random(0)))


def look_different(one, other):
    """To the eye, at the size that a phone shows."""
    difference = ImageChops.difference(*(Image.open(BytesIO(file)).reduce(2) for file in (one, other)))
    return sum(difference.convert("L").histogram()[40:]) > 20


@each_game
def test_the_most_crowded_frames_keep_to_one_size_and_60_kb(name):
    game, picture = PICTURED[name]
    for view in crowded_views(name):
        file = picture.draw(busy_setting(max(game.seats), Random(1)), view)
        assert len(file) <= 60_000
        assert Image.open(BytesIO(file)).size == (720, 540)


@pytest.mark.parametrize(
    ("name", "seats", "rules"),
    [
        ("doudizhu", 3, {"bidding": "grab", "doubling": True}),
        ("guandan", 4, {"order": "02", "played": 1, "levels": "52"}),
        *(("zhajinhua", seats, {}) for seats in range(2, 7)),
    ],
)
def test_every_move_shows(name, seats, rules):
    game, picture = PICTURED[name]
    views = list(random_views(game, seats, rules, 10, Random(seats)))
    for stretch in views[:14], views[-3:]:
        frames = [picture.draw(plain(seats), view) for view in stretch]
        assert all(look_different(*pair) for pair in pairwise(frames))


def test_a_pass_goes_when_a_new_trick_starts():
    game, picture = PICTURED["doudizhu"]
    view = next(
        view
        for seed in range(50)
        for view in random_views(game, 3, {}, 10, Random(seed))
        if [bool(move.play) for move in view.history[-3:]] == [False, False, True]
        and not (view.bombs or view.score)
    )
    assert picture.draw(plain(3), view) == picture.draw(plain(3), view._replace(history=view.history[-1:]))


def test_tables_and_seats_can_be_told_apart():
    picture, view = opening("doudizhu")
    looks = [NOBODY, NOBODY._replace(away=True), NOBODY._replace(avatar=busy_avatar(Random(0)))]
    looks += [NOBODY._replace(timed_out=True), *(NOBODY._replace(computer=face) for face in range(6))]
    frames = [picture.draw(Setting(GREEN, 0, (look, NOBODY, NOBODY)), view) for look in looks]
    assert all(look_different(frame, other) for at, frame in enumerate(frames) for other in frames[:at])
    settings = [plain(3), plain(3)._replace(accent=0xE5484D), *(plain(3)._replace(variety=n) for n in (1, 6))]
    assert len({picture.draw(setting, view) for setting in settings}) == len(settings)


@pytest.mark.parametrize("file", [b"", b"<html>", busy_avatar(Random(0))[:900]], ids=len)
def test_a_bad_avatar_gives_the_coloured_number(file):
    picture, view = opening("zhajinhua")
    spoilt = Setting(GREEN, 0, (NOBODY._replace(avatar=file),) * 3)
    assert picture.draw(spoilt, view) == picture.draw(plain(3), view)


def test_the_corner_of_every_card_is_its_own():
    faces = (*DECK_WITH_JOKERS, *WILD_FACES.values())
    corners = {card_image(card, Size.SMALL).crop((0, 0, 30, 56)).tobytes() for card in faces}
    assert len(corners) == len(faces)


@pytest.mark.parametrize(("room", "rows"), [(328, 2), (384, 2), (624, 1)])
def test_up_to_20_cards_fit_their_room_with_every_rank_showing(room, rows):
    for count in range(1, 21):
        spread = Spread.of(count, room, sorted(Size, reverse=True), rows)
        assert spread.width <= room
        assert spread.in_a_row * rows >= count
        assert spread.step >= 0.42 * spread.size


def test_threads_draw_what_one_would():
    game, picture = PICTURED["doudizhu"]
    views = list(islice(random_views(game, 3, {}, 10, Random(3)), 8))
    with ThreadPoolExecutor(4) as threads:
        frames = list(threads.map(lambda view: picture.draw(plain(3), view), views))
    assert frames == [picture.draw(plain(3), view) for view in views]


@each_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_description_names_everyone_and_fits(name, language):
    game, picture = PICTURED[name]
    names = [f"{seat}{{}}".ljust(32, "名") for seat in range(max(game.seats))]
    for view in crowded_views(name):
        with speaking(language):
            words = picture.describe(names, view)
            assert len(picture.describe([name * 20 for name in names], view)) <= 1024
        assert all(name in words for name in names)
        assert not words.endswith("…")
