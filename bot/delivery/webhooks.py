"""Sends the calls that carry an interaction's token, which are nearly all that the bot makes.

discord.py's own way, through aiohttp, costs a third of a move. reqwest also does its TLS off the event loop.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple

import orjson
from pyreqwest.client import Client, ClientBuilder
from pyreqwest.exceptions import RequestError
from pyreqwest.multipart import FormBuilder, PartBuilder

from bot.content import Upload
from bot.delivery.discord_internals import api_url

JSON = "application/json"
_OK, _NO_CONTENT = 200, 204


class Reply(NamedTuple):
    status: int
    header: Callable[[str], str | None]
    body: bytes
    reason: str = ""  # discord.py's errors quote it

    @property
    def json(self) -> Any:
        """Empty for a web page, which is what Cloudflare sends."""
        with suppress(ValueError):
            return orjson.loads(self.body)
        return {}


class Webhooks:
    def __init__(self, user_agent: str) -> None:
        self._user_agent = user_agent

    async def send(
        self, method: str, path: str, body: bytes, uploads: Sequence[Upload], seconds: float
    ) -> Reply:
        """Discord answers an edit with the whole message, which is left out of the reply."""
        request = self._client.request(method, api_url() + path).timeout(timedelta(seconds=seconds))
        if uploads:
            request = request.multipart(_form(body, uploads))
        elif body:
            request = request.header("Content-Type", JSON).body_bytes(body)
        try:
            response = await request.build().send()
            status = response.status
            needless = status == _NO_CONTENT or (status == _OK and method == "PATCH")
            return Reply(status, response.get_header, b"" if needless else bytes(await response.bytes()))
        except RequestError as error:
            # Its own text has the address, and so the token.
            raise TimeoutError if isinstance(error, TimeoutError) else OSError(type(error).__name__) from None

    async def close(self) -> None:
        await self._client.close()

    @cached_property
    def _client(self) -> Client:
        return ClientBuilder().user_agent(self._user_agent).no_proxy().follow_redirects(False).build()


def _form(body: bytes, uploads: Sequence[Upload]) -> FormBuilder:
    form = FormBuilder().part("payload_json", PartBuilder.from_bytes(body).mime(JSON))
    for number, upload in enumerate(uploads):
        file = PartBuilder.from_bytes(upload.data).file_name(upload.name).mime("application/octet-stream")
        form = form.part(f"files[{number}]", file)
    return form.percent_encode_noop()
