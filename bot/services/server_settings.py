"""Each server's settings, and the changes that its moderators make to them."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.services import days
from bot.services.audit_trail import AuditTrail
from bot.tables.rules import house_rules, in_force, with_choice
from engine.game import AnyGame, RuleValue
from storage import servers
from storage.audit import Action, AuditEntry
from storage.db.database import Database
from storage.servers import ServerSettings

_DEFAULTS = ServerSettings()


class ServerSettingsCache:
    """Only the process that owns a server writes its settings, so they can stay in memory."""

    def __init__(self, database: Database, server_lock: Callable[[int], asyncio.Lock]) -> None:
        self._database = database
        self._lock = server_lock
        self._settings: dict[int, ServerSettings] = {}

    async def load(self) -> None:
        async with self._database.read() as db:
            self._settings = await servers.load_all(db)

    def of(self, guild_id: int) -> ServerSettings:
        return self._settings.get(guild_id, _DEFAULTS)

    def servers(self) -> list[int]:
        """Those of this process that have any settings."""
        return list(filter(self._database.shards.owns, self._settings))

    def adopt(self, guild_id: int, settings: ServerSettings) -> None:
        self._settings[guild_id] = settings

    def forget(self, guild_id: int) -> None:
        self._settings.pop(guild_id, None)

    async def change(
        self,
        by: AuditTrail,
        changes: Mapping[str, Any],
        check: Callable[[ServerSettings, ServerSettings], None],
    ) -> None:
        """`check` is given the settings before and after, and may refuse."""
        async with self._lock(by.guild_id):
            old = self.of(by.guild_id)
            check(old, replace(old, **changes))
            if entries := [
                by.entry(Action.SET, name=name, old=_plain(was), new=_plain(value))
                for name, value in changes.items()
                if (was := getattr(old, name)) != value
            ]:
                if (zone := changes.get("time_zone", old.time_zone)) != old.time_zone:
                    changes = {**changes, "day_of_zone_change": days.day_of_change(old, zone, by.now)}
                await self._save(by, *entries, **changes)

    async def switch_game(self, by: AuditTrail, game: str, on: bool) -> None:
        async with self._lock(by.guild_id):
            off = self.of(by.guild_id).games_off
            if on == (game in off):
                entry = by.entry(Action.SET, game=game, name="game_on", old=not on, new=on)
                await self._save(by, entry, games_off=off ^ {game})

    async def set_rule(self, by: AuditTrail, game: AnyGame, name: str, new: RuleValue) -> None:
        """A mode is logged as the rules that it changes."""
        async with self._lock(by.guild_id):
            settings = self.of(by.guild_id)
            old = usual_rules(settings, game)
            changed = {
                rule: value for rule, value in with_choice(game, old, name, new).items() if value != old[rule]
            }
            if changed:
                entries = (
                    by.entry(Action.SET, game=game.name, name=rule, old=old[rule], new=value)
                    for rule, value in changed.items()
                )
                rules = settings.house_rules.get(game.name, {}) | changed
                await self._save(by, *entries, house_rules=settings.house_rules | {game.name: rules})

    async def end_season(self, by: AuditTrail, season: int) -> None:
        """A second press, or a second moderator's, finds that the season has ended already."""
        async with self._lock(by.guild_id):
            if self.of(by.guild_id).season == season:
                await self._save(by, by.entry(Action.NEW_SEASON, season=season + 1), season=season + 1)

    async def remember(self, guild_id: int, **changes: Any) -> None:
        """For what the bot notes itself, which is not audited."""
        async with self._lock(guild_id):
            settings = replace(self.of(guild_id), **changes)
            async with self._database.write() as db:
                await servers.save(db, guild_id, settings)
            self.adopt(guild_id, settings)

    async def _save(self, by: AuditTrail, *entries: AuditEntry, **changes: Any) -> None:
        settings = replace(self.of(by.guild_id), **changes)
        async with by.doing(*entries) as db:
            await servers.save(db, by.guild_id, settings)
        self.adopt(by.guild_id, settings)


def usual_rules(settings: ServerSettings, game: AnyGame) -> dict[str, RuleValue]:
    """Those that a new table starts with."""
    return in_force(house_rules(game), settings.house_rules.get(game.name, {}))


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, frozenset) else value
