"""Gives Discord the commands' names and descriptions in each language."""

import discord
from discord import app_commands

from bot.locales import ENGLISH, LANGUAGES, catalog


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale.value == ENGLISH or locale.value not in LANGUAGES:
            return None
        return catalog(locale.value).gettext(string.message)
