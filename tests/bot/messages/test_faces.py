from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.delivery.emojis import emoji_ids
from bot.messages.images import cards
from bot.messages.images.wild import WILD_FACES
from bot.messages.kit.card_text import EMOJI_NAMES, CardFaces, card_text, emoji_images
from engine.cards import DECK_WITH_JOKERS, read_cards

HAND = read_cards("R Th 5s 5c")


@pytest.fixture
def simcord_bot():
    return discord.Client(intents=discord.Intents(guilds=True))


@pytest.fixture
def env(simcord_env):
    return simcord_env


async def fetch(env, faces, draw=emoji_images):
    if ids := await emoji_ids(env.bot, EMOJI_NAMES, draw):
        faces.use(ids)


def uploaded_names(env):
    return [emoji.name for emoji in env.backend.application_emojis.values()]


def test_every_card_has_its_own_text():
    assert len({card_text(card) for card in DECK_WITH_JOKERS}) == 54
    assert CardFaces().cards(HAND) == "`🃏R` `♥\ufe0e10` `♤5` `♣\ufe0e5`"
    assert CardFaces().emoji(HAND[0]) is None
    assert CardFaces().card(WILD_FACES["T"]) == "`★10`"


def test_the_emojis_fit_discords_limits_and_all_differ():
    images = emoji_images()
    assert len(set(images.values())) == len({name.lower() for name in images}) == 54 + 13 + 1
    for name, image in images.items():
        assert 2 <= len(name) <= 32
        assert len(image) < 256 * 1024
        assert Image.open(BytesIO(image)).size == (128, 128)


def test_a_picture_holds_each_card_where_its_row_has_it():
    sheet = Image.open(BytesIO(cards.picture([HAND[:1], HAND])))
    again = Image.open(BytesIO(cards.picture([HAND])))
    assert sheet.size == (again.width, 2 * again.height)
    assert sheet.crop((0, again.height, *sheet.size)).tobytes() == again.tobytes()
    assert sheet.crop((0, 0, sheet.width, again.height)).getbbox()[2] <= cards.SIZE


async def test_uploaded_faces_replace_the_text(env):
    faces = CardFaces()
    await fetch(env, faces)
    assert len({faces.emoji(card).id for card in DECK_WITH_JOKERS}) == 54
    assert faces.cards(HAND) == "".join(str(faces.emoji(card)) for card in HAND)
    assert faces.backs(3).count("<:back_") == 3


async def test_a_failed_upload_keeps_the_text_and_the_next_start_finishes_it(env, caplog):
    await env.bot.create_application_emoji(name=f"5s_{cards.VERSION}", image=cards.emoji_image(HAND[2]))
    env.inject_error("POST", "/applications/*/emojis", status=500)
    faces = CardFaces()
    await fetch(env, faces)
    assert faces.cards(HAND) == CardFaces().cards(HAND)
    assert [record.levelname for record in caplog.records if record.name.startswith("bot")] == ["WARNING"]

    await fetch(env, faces)
    await fetch(env, CardFaces())
    assert faces.uploaded
    assert sorted(uploaded_names(env)) == sorted(emoji_images())


async def test_another_process_picks_the_faces_up_and_uploads_nothing(env):
    faces = CardFaces()
    await fetch(env, faces, draw=None)
    assert (faces.uploaded, uploaded_names(env)) == (False, [])
    await fetch(env, CardFaces())
    await fetch(env, faces, draw=None)
    assert faces.uploaded
