"""One process's open streams.

An update is rendered once for each audience. A stream holds no thread and no database connection,
and a slow one only ever has the newest update waiting for it.

A ping means "you are current", so no timer sends one. It follows a roll call, which starts at the
listening connection, queues behind the updates heard before it, and reads the passes that stand.
"""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.db import connection

from games import notices
from games.access.visitors import Visitor
from games.live.threads import BEAT_SECONDS, Worker, listen
from games.notices import EVERYBODY, GAME, PAIRINGS, ROOM

# Every tap in the room changes the boards, so they gather a few, and let the tables go first.
BOARDS_GATHER_SECONDS = 0.1
BOARDS_YIELD_SECONDS = 0.5
Render = Callable[[], tuple[int, str]]  # Gives a version and a fragment.


class Feed(NamedTuple):
    topic: str
    who: Hashable
    render: Render


class Follower(NamedTuple):
    address: str
    key: str
    visitor: Visitor


@dataclass(eq=False)
class Stream:
    follower: Follower
    opened: float = field(default_factory=time.monotonic)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ping_due: bool = False
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


@dataclass(eq=False)
class Audience:
    """Everybody who may see the same thing."""

    topic: str
    render: Render
    streams: set[Stream] = field(default_factory=set)
    version: int = 0
    message: bytes = b""

    def place(self) -> tuple[bool, int]:
        """Crowds go first, and the referee, whose own tap is answered anyway, goes last."""
        anyone = next(iter(self.streams))
        return anyone.follower.visitor.is_referee, -len(self.streams)

    def end(self) -> None:
        # A stalled stream keeps the audience alive, and a newcomer must not get its old update.
        self.message = b""
        for stream in self.streams:
            stream.end()


def _rendered(audience: Audience) -> tuple[int, bytes]:
    version, html = audience.render()
    lines = html.replace("\r", "").replace("\n", "\ndata:")
    return version, f"data:{lines}\n\n".encode()


def _standing_passes() -> tuple[float, set[str]]:
    # Every new stream asks this, and the ORM would take several times as long as the database.
    with connection.cursor() as cursor:
        began = time.monotonic()
        cursor.execute("SELECT key FROM games_pass")
        return began, {key for (key,) in cursor.fetchall()}


class Hub:
    """Its audiences and streams change only on the event loop."""

    def __init__(self) -> None:
        self.audiences: dict[tuple[str, Hashable], Audience] = {}
        self.open_streams = 0
        self.streams_of: Counter[Follower] = Counter()
        # A pass may be replaced between a request and its stream's opening, which no notice tells.
        self._unchecked: set[Stream] = set()
        self._worker = Worker(self._on_loop)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._last_beat: float | None = None
        self._gathering = False

    async def stream(
        self, feed: Feed, follower: Follower, have: int, aside: Feed | None = None
    ) -> AsyncIterator[bytes]:
        """Events for one page. `have` is the version that it shows already, if any.

        An `aside` is a second part of the page, which changes by itself.
        """
        stream, sent, sent_aside = Stream(follower), b"", b""
        audience = self._join(stream, feed)
        beside = self._join(stream, aside) if aside else None
        self._open(stream)
        try:
            while not stream.ended:
                if stream not in self._unchecked and audience.message != sent:
                    known, sent = not sent and 0 < have == audience.version, audience.message
                    if not known:
                        yield sent
                elif sent and beside and beside.message != sent_aside:
                    sent_aside = beside.message
                    yield b"event:aside\n" + sent_aside
                elif stream.ping_due and sent:
                    stream.ping_due = False
                    yield b"event:ping\ndata:%d\n\n" % time.time()
                else:
                    stream.woken.clear()
                    await stream.woken.wait()
        finally:
            self._close(stream)
            for joined in filter(None, (feed, aside)):
                self._leave(stream, joined)

    def _join(self, stream: Stream, feed: Feed) -> Audience:
        self._start()
        topic, who, render = feed
        audience = self.audiences.get((topic, who))
        if audience is None:
            audience = self.audiences[topic, who] = Audience(topic, render)
            notices.followed.setdefault(topic, threading.Event())
        if not audience.message:
            self._refresh(audience)
        audience.streams.add(stream)
        return audience

    def _open(self, stream: Stream) -> None:
        self._unchecked.add(stream)
        self.open_streams += 1
        self.streams_of[stream.follower] += 1
        if self._last_beat and time.monotonic() - self._last_beat < 2 * BEAT_SECONDS:
            self._call_roll(everybody=False)

    def _close(self, stream: Stream) -> None:
        self._unchecked.discard(stream)
        self.open_streams -= 1
        self.streams_of[stream.follower] -= 1
        if not self.streams_of[stream.follower]:
            del self.streams_of[stream.follower]

    def _leave(self, stream: Stream, feed: Feed) -> None:
        topic, who, _ = feed
        self.audiences[topic, who].streams.remove(stream)
        if not self.audiences[topic, who].streams:
            del self.audiences[topic, who]
            if all(other != topic for other, _ in self.audiences):
                del notices.followed[topic]

    def _streams(self) -> list[Stream]:
        return [stream for audience in self.audiences.values() for stream in audience.streams]

    def _start(self) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            tell = [partial(self._on_loop, call) for call in (self._heard, self._beat, self._lost)]
            threading.Thread(target=listen, args=tell, name="listener", daemon=True).start()
            threading.Thread(target=self._worker.run, name="updates", daemon=True).start()

    def _on_loop(self, work: Callable[..., None], *arguments: object) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work, *arguments)

    def _heard(self, topic: str) -> None:
        if topic == EVERYBODY:
            self._end_all()
            # An update that is being rendered now may come from before a restore.
            self._refresh_all()
        elif topic.startswith(PAIRINGS):
            for stream in self._streams():
                if topic == f"{PAIRINGS}{stream.follower.visitor.player_id}":
                    stream.end()
        else:
            concerned = (each for each in self.audiences.values() if each.topic == topic)
            for audience in sorted(concerned, key=Audience.place):
                self._refresh(audience)
            if topic.startswith(GAME) and not self._gathering:
                self._gathering = True
                asyncio.get_running_loop().call_later(BOARDS_GATHER_SECONDS, self._refresh_boards)

    def _beat(self) -> None:
        if self._last_beat is None:
            # Listening has just begun, so anything may have been missed.
            self._refresh_all()
        self._last_beat = time.monotonic()
        if self.audiences:
            self._call_roll(everybody=True)

    def _lost(self) -> None:
        self._last_beat = None
        self._end_all()

    def _end_all(self) -> None:
        """Their pages reconnect, and are then told what is wrong, if anything is."""
        for audience in self.audiences.values():
            audience.end()

    def _refresh_all(self) -> None:
        for audience in self.audiences.values():
            self._refresh(audience)

    def _refresh_boards(self) -> None:
        self._gathering = False
        for audience in self.audiences.values():
            if audience.topic == ROOM:
                self._refresh(audience, BOARDS_YIELD_SECONDS)

    def _refresh(self, audience: Audience, yielding: float = 0) -> None:
        done = partial(self._publish, audience)
        self._worker.add(audience, partial(_rendered, audience), done, audience.end, yielding)

    def _publish(self, audience: Audience, update: tuple[int, bytes]) -> None:
        audience.version, audience.message = update
        for stream in audience.streams:
            stream.woken.set()
        if sent := notices.followed.get(audience.topic):
            asyncio.get_running_loop().call_soon(sent.set)

    def _call_roll(self, *, everybody: bool) -> None:
        done = partial(self._answer_roll, everybody)
        self._worker.add(("roll", everybody), _standing_passes, done, self._end_all)

    def _answer_roll(self, everybody: bool, passes: tuple[float, set[str]]) -> None:
        read_at, keys = passes
        for stream in self._streams() if everybody else list(self._unchecked):
            if stream.opened <= read_at:
                self._unchecked.discard(stream)
                stream.ended |= stream.follower.key not in keys
                stream.ping_due = True
                stream.woken.set()


HUB = Hub()
