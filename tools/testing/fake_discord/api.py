"""A request's way through the loopback Discord: latency, faults, the global limit, then its route."""

from __future__ import annotations

import asyncio
import math
import re
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import orjson
from aiohttp import web

from tools.testing.fake_discord import threads_and_roles  # noqa: F401 (importing it registers its routes)
from tools.testing.fake_discord.limits import Limited
from tools.testing.fake_discord.payloads import dumps
from tools.testing.fake_discord.rest import ROUTES, Call, Route
from tools.testing.fake_discord.world import UPLOAD_LIMIT, ApiError, snowflake

if TYPE_CHECKING:
    from tools.testing.fake_discord.discord import Discord

# discord.py wants no charset, and takes a 429 without Via for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
REQUEST_LIMIT = 25 << 20
_VERSION = re.compile(r"^(/api)?(/v\d+)?")


@dataclass(slots=True)
class Weather:
    """The chance of each fault, for every request or interaction."""

    limited: float = 0.0  # a 429 that no header foretold
    server_error: float = 0.0  # a 5xx, before or after the request took effect
    hang: float = 0.0  # silence, before or after it took effect, and then a cut connection
    duplicate: float = 0.0  # an interaction that is delivered twice
    hang_seconds: float = 20.0


class Api:
    def __init__(self, discord: Discord) -> None:
        self._discord = discord

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        is_gateway = request.headers.get("Upgrade", "").lower() == "websocket"
        if not (
            flowing := self._discord.gateway.flowing if is_gateway else self._discord.api_flowing
        ).is_set():
            await flowing.wait()
            if request.transport:
                request.transport.abort()
            return web.Response(status=504)
        if is_gateway:
            return await self._discord.gateway.serve(request)
        try:
            body = await _read_body(request)
        except ConnectionError:
            return web.Response(status=400)
        except ApiError as error:
            return _error(error, {})
        if (ban := self._discord.banned_until - time.monotonic()) > 0:
            self._discord.counts["429 from a ban"] += 1
            headers = {"Retry-After": str(math.ceil(ban))}
            return web.Response(
                status=429, text="error code: 1015", content_type="text/html", headers=headers
            )
        await asyncio.sleep(self._discord.latency / 2)
        response = await self._through_weather(request, body)
        await asyncio.sleep(self._discord.latency / 2)
        return response

    async def _through_weather(self, request: web.BaseRequest, body: Any) -> web.Response:
        weather, rng, counts = self._discord.weather, self._discord.rng, self._discord.counts
        roll = rng.random()
        if roll >= weather.limited + weather.server_error + weather.hang:
            return self._respond(request, body)
        if roll < weather.limited:
            counts["injected 429s"] += 1
            limited = {"message": "Rate limited.", "retry_after": rng.uniform(0.1, 2), "global": False}
            return _json(429, dumps(limited), {"X-RateLimit-Scope": "shared"})
        if rng.random() < 0.5:
            self._respond(request, body)
        if roll < weather.limited + weather.server_error:
            counts["injected 5xx"] += 1
            return web.Response(status=rng.choice((500, 502, 503, 504)), text="upstream connect error")
        counts["injected hangs"] += 1
        await asyncio.sleep(weather.hang_seconds)
        if request.transport:
            request.transport.abort()
        return web.Response(status=504)

    def _respond(self, request: web.BaseRequest, body: Any) -> web.Response:
        counts = self._discord.counts
        call = Call(self._discord, body, request.query)
        counts["requests"] += 1
        try:
            route, arguments = self._find_route(request)
            counts[f"{route.method} {route.path}"] += 1
            self._discord.contract.note(route.method, route.path, body)
            if route.is_global:
                self._admit(request)
            reply = route.handle(call, *arguments)
        except Limited as limited:
            counts[f"429 from the {limited.bucket.name} limit"] += 1
            return _json(429, dumps(limited.body()), limited.headers())
        except ApiError as error:
            counts[f"{error.status} {error}"] += 1
            return _error(error, call.headers)
        return (
            web.Response(status=204, headers=call.headers)
            if reply is None
            else _json(200, reply, call.headers)
        )

    def _admit(self, request: web.BaseRequest) -> None:
        if request.headers.get("Authorization") != f"Bot {self._discord.token}":
            raise ApiError(401, 0, "Unauthorized")
        self._discord.counts["global requests"] += 1
        self._discord.global_bucket.take()

    def _find_route(self, request: web.BaseRequest) -> tuple[Route, tuple[str, ...]]:
        path = _VERSION.sub("", request.path, count=1)
        for route in ROUTES:
            if route.method == request.method and (match := route.pattern.fullmatch(path)):
                return route, match.groups()
        self._discord.complaints[f"the rig has no route for {request.method} {path}"] += 1
        raise ApiError(404, 0, "Not Found")


async def _read_body(request: web.BaseRequest) -> Any:
    if request.content_type != "multipart/form-data":
        return orjson.loads(await request.read() or "null")
    request = request.clone(client_max_size=REQUEST_LIMIT)
    body: Any = {}
    files = []
    async for part in await request.multipart():
        content = await part.read()
        if part.name == "payload_json":
            body = orjson.loads(content)
        elif len(content) > UPLOAD_LIMIT:
            raise ApiError(413, 40005, "Request entity too large")
        else:
            url = f"attachment://{part.filename}"
            file = {"filename": part.filename, "size": len(content), "url": url, "proxy_url": url}
            files.append({"id": str(snowflake()), **file})
    body.get("data", body)["attachments"] = files
    return body


def _error(error: ApiError, headers: dict[str, str]) -> web.Response:
    return _json(error.status, dumps({"code": error.code, "message": str(error)}), headers)


def _json(status: int, text: str, headers: dict[str, str]) -> web.Response:
    return web.Response(status=status, body=text.encode(), headers=_HEADERS | headers)
