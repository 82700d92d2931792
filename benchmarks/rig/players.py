"""Players on real sockets, written from docs/protocol.md, and cheap enough to run thousands."""

import asyncio
import random
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import msgspec

VARIANTS = ("zhuanzhuan", "hunan", "xiangyin")
CSRF_TOKEN = secrets.token_hex(16)
SILENCE_SECONDS = 5
"""As in the browser, a socket is pinged after this long, and given up after as long again."""


class Decision(msgspec.Struct):
    number: int
    offers: list[str]


class You(msgspec.Struct):
    seat: int
    tiles: msgspec.Raw
    drawn: str | None
    value_wanted: bool
    decision: Decision | None


class Hand(msgspec.Struct):
    id: int
    players: msgspec.Raw
    result: dict[str, Any] | None


class Event(msgspec.Struct):
    kind: str


class Message(msgspec.Struct):
    type: str
    hand: Hand | None = None
    you: You | None = None
    events: list[Event] = []


_read = msgspec.json.Decoder(Message).decode


def http_client(*, keep_alive: bool = False) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, force_close=not keep_alive),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=60),
    )


class Player:
    """Queues, sits, plays and asks for more, and finds its way back whatever happens."""

    patience = 2 * SILENCE_SECONDS

    def __init__(
        self, http: aiohttp.ClientSession, urls: Sequence[str], session_key: str, variant: str
    ) -> None:
        self.wants_more = True
        self.table_path: str | None = None
        self.reconnections = 0
        self._http, self._urls, self._variant = http, urls, variant
        self._cookies = {"Cookie": f"sessionid={session_key}; csrftoken={CSRF_TOKEN}"}

    def see(self, view: Message) -> None:
        """Every view passes through here."""

    async def choose(self, you: You) -> str:
        raise NotImplementedError

    def after_a_hand(self) -> str:
        return "ready" if self.wants_more else "ping"

    async def play(self) -> None:
        while True:
            url = random.choice(self._urls)
            with suppress(aiohttp.ClientError, OSError, TimeoutError):
                if self.table_path is None:
                    await self._find_seat(url)
                if self.table_path:
                    await self._sit(url)
            await asyncio.sleep(random.uniform(0.5, 1))

    async def _find_seat(self, url: str) -> None:
        place = await self._ask("GET", url)
        if place == "/" and self.wants_more:
            await self._ask("POST", url, variant=self._variant, csrfmiddlewaretoken=CSRF_TOKEN)
        elif place.startswith("/tables/"):
            self.table_path = place

    async def _ask(self, method: str, url: str, **form: str) -> str:
        """Where /play/ leads. It is polled as the queue's page polls it."""
        headers = self._cookies if form else self._cookies | {"HX-Request": "true"}
        options = {"headers": headers, "allow_redirects": False, "data": form or None}
        async with asyncio.timeout(self.patience):
            async with self._http.request(method, f"{url}/play/", **options) as response:
                return response.headers.get("HX-Redirect", "")

    async def _sit(self, url: str) -> None:
        async with asyncio.timeout(self.patience):
            socket = await self._http.ws_connect(
                f"{url}/ws{self.table_path}",
                origin=url,
                headers=self._cookies,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
            )
        async with socket, asyncio.TaskGroup() as tasks:
            self._answered: object = None
            self._heard = 0
            watch = tasks.create_task(self._watch(socket))
            async for frame in socket:
                self._heard += 1
                if frame.type != aiohttp.WSMsgType.TEXT:
                    break
                message = _read(frame.data)
                if message.type == "view":
                    self._follow(message, socket, tasks)
                elif message.type == "paused":
                    self._answered = None
                elif message.type == "goodbye":
                    self.table_path = None
            watch.cancel()
            self.reconnections += bool(self.table_path)

    def _follow(self, view: Message, socket: Any, tasks: asyncio.TaskGroup) -> None:
        self.see(view)
        hand, you = view.hand, view.you
        if hand is None or hand.result:
            asked: object = hand and hand.id, "over"
        else:
            asked = hand.id, you.value_wanted or (you.decision and you.decision.number)
            if not (you.value_wanted or you.decision):
                return
        if (asked, you.value_wanted) != self._answered:
            self._answered = asked, you.value_wanted
            tasks.create_task(self._answer(hand, you, socket))

    async def _answer(self, hand: Hand | None, you: You, socket: Any) -> None:
        if hand is None or hand.result:
            request = {"type": self.after_a_hand()}
        elif you.value_wanted:
            request = {"type": "value", "hand": hand.id, "value": secrets.token_hex(8)}
        else:
            action = await self.choose(you)
            request = {"type": "act", "hand": hand.id, "decision": you.decision.number}
            request["action"] = action
        with suppress(aiohttp.ClientError, OSError):
            await socket.send_str(msgspec.json.encode(request).decode())

    async def _watch(self, socket: Any) -> None:
        silences = 0
        while silences < self.patience / SILENCE_SECONDS:
            heard = self._heard
            await asyncio.sleep(SILENCE_SECONDS)
            silences = silences + 1 if heard == self._heard else 0
            if silences:
                with suppress(aiohttp.ClientError, OSError):
                    await socket.send_str('{"type":"ping"}')
        await socket.close()
