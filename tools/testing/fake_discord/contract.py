"""What Discord accepts: its limits on every message, and its OpenAPI description on a sample."""

import json
import os
from collections.abc import Hashable, Iterator
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tools.testing.fake_discord.world import BUTTON, COMPONENTS_V2, ROW, SELECT, TEXT, Json, walk

ALL_OF_THE_FIRST = 5000  # requests; under load, the rig has time to look at only one in 50


def broken_limits(flags: int, content: str, components: list[Json]) -> Iterator[str]:
    """The limits that the OpenAPI file leaves out or states too loosely."""
    parts = walk(components)
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if len(parts) > 40:
        yield "more than 40 components"
    if len(content) > 2000 or sum(len(part["content"]) for part in parts if part["type"] == TEXT) > 4000:
        yield "too much text"
    if flags & COMPONENTS_V2 and content:
        yield "content in a Components V2 message"
    if not flags & COMPONENTS_V2 and any(part["type"] != ROW for part in components):
        yield "a layout without the Components V2 flag"
    if len(set(ids)) < len(ids) or any(not 0 < len(custom_id) <= 100 for custom_id in ids):
        yield "a custom_id that is repeated, empty or too long"
    for part in parts:
        if part["type"] == ROW and not 0 < len(part["components"]) <= 5:
            yield "a row that is empty or too long"
        elif part["type"] == BUTTON and len(part.get("label") or "") > 80:
            yield "a label that is too long"
        elif part["type"] == SELECT:
            values = {option["value"] for option in part["options"]}
            if not part.get("max_values", 1) <= len(values) == len(part["options"]) <= 25:
                yield "a select with repeated, too many or too few options"


class Contract:
    """Keeps one request of each shape, to check after the run: a check takes far longer than a request."""

    def __init__(self, most_shapes: int = 400) -> None:
        self.path = os.environ.get("DISCORD_OPENAPI")
        self.samples: dict[Hashable, tuple[str, str, object]] = {}
        self._seen = 0
        self._most_shapes = most_shapes if self.path else 0

    def note(self, method: str, route: str, body: object) -> None:
        self._seen += 1
        if len(self.samples) < self._most_shapes and (self._seen < ALL_OF_THE_FIRST or not self._seen % 50):
            self.samples.setdefault((method, route, _shape(body)), (method, route, body))

    def breaches(self) -> list[str]:
        if not self.path:
            return []
        description = json.loads(Path(self.path).read_bytes())
        return [
            f"{method} {route}: {fault}"
            for method, route, body in self.samples.values()
            if (fault := _fault(description, method, route, body))
        ]


def _shape(value: object) -> Hashable:
    if type(value) is dict:
        return value.get("type"), *[(key, _shape(inner)) for key, inner in value.items()]
    if type(value) is list:
        return frozenset(map(_shape, value))
    return type(value)


def _fault(description: Json, method: str, route: str, body: object) -> str | None:
    operation = description["paths"].get(route, {}).get(method.lower())
    if operation is None:
        return "no such operation"
    if body is None:
        return None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": description["components"]})
    error = best_match(validator.iter_errors(body))
    return error and f"{error.json_path}: {error.message[-200:]}"
