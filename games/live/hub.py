"""One process's open streams.

An update is rendered once for each audience. A stream holds no thread and no database connection,
and a slow one only ever has the newest update waiting for it.

A ping means "you are current", so no timer sends one. It comes from the listening connection's
heartbeat, which queues a check of the passes behind the updates that were heard before it.
"""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Hashable
from functools import partial

from games import notices
from games.access.visitors import Visitor
from games.live.audiences import Audience, Feed, Follower, Stream, Subscription
from games.live.threads import BEAT_SECONDS, Worker, listen
from games.live.updates import Chunk, Update
from games.models import Pass
from games.notices import EVERYBODY, GAME, PAIRINGS, ROOM, SEATING

__all__ = ["HUB", "Feed"]

# Every tap in the room changes the boards, so they wait to gather several taps in one update.
BOARDS_GATHER_SECONDS = 0.1
# A game's update goes ahead of a board's, unless the board's has already waited this long.
BOARDS_YIELD_SECONDS = 0.5


def _valid_passes() -> tuple[float, set[str]]:
    """The moment of reading, and the keys of all the passes that were valid then."""
    return time.monotonic(), set(Pass.objects.values_list("key", flat=True))


class Hub:
    """Its audiences and streams change only on the event loop."""

    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self.streams_of: Counter[Follower] = Counter()
        self._audiences: dict[tuple[str, Hashable], Audience] = {}
        # A pass may be replaced between a request and its stream's opening. So a new stream is
        # sent nothing until its pass has been checked again.
        self._unchecked: set[Stream] = set()
        self._worker = Worker(self._on_loop)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._last_beat: float | None = None
        self._gathering = False

    async def events(
        self, follower: Follower, feeds: dict[Chunk, Feed]
    ) -> AsyncGenerator[list[Chunk]]:
        """A stream's events, until it ends. `feeds` is keyed by the label of each feed's events."""
        self._start()
        stream = Stream(follower)
        subscriptions = [Subscription(label, self._join(stream, feeds[label])) for label in feeds]
        self._open(stream)
        try:
            while not stream.ended:
                stream.woken.clear()
                if stream not in self._unchecked:
                    news = [chunk for each in subscriptions for chunk in each.take_news()]
                    if stream.ping and all(each.sent for each in subscriptions):
                        news.append(stream.ping)
                        stream.ping = None
                    if news:
                        yield news
                await stream.woken.wait()
        finally:
            self._close(stream)
            for audience in {each.audience for each in subscriptions}:
                self._leave(stream, audience)

    def recent_update(self, digest: str, visitor: Visitor) -> Update | None:
        """Only from a feed that the visitor follows, or a guess at a secret could be confirmed.

        A request's thread calls this, so it reads copies of what other threads change.
        """
        for audience in list(self._audiences.values()):
            for update in list(audience.recent):
                if update.digest == digest and any(
                    stream.follower.visitor == visitor for stream in list(audience.streams)
                ):
                    return update
        return None

    def _join(self, stream: Stream, feed: Feed) -> Audience:
        audience = self._audiences.setdefault((feed.topic, feed.who), Audience(feed))
        notices.followed.setdefault(feed.topic, threading.Event())
        if not audience.current:
            self._refresh(audience)
        audience.streams.add(stream)
        return audience

    def _leave(self, stream: Stream, audience: Audience) -> None:
        topic, who, _ = audience.feed
        audience.streams.remove(stream)
        if not audience.streams:
            del self._audiences[topic, who]
            if not self._following(topic):
                del notices.followed[topic]

    def _open(self, stream: Stream) -> None:
        self.streams.add(stream)
        self._unchecked.add(stream)
        self.streams_of[stream.follower] += 1
        if self._last_beat and time.monotonic() - self._last_beat < 2 * BEAT_SECONDS:
            self._check_passes(everybody=False)

    def _close(self, stream: Stream) -> None:
        self.streams.remove(stream)
        self._unchecked.discard(stream)
        self.streams_of[stream.follower] -= 1
        if not self.streams_of[stream.follower]:
            del self.streams_of[stream.follower]

    def _following(self, topic: str) -> list[Audience]:
        return [each for each in self._audiences.values() if each.feed.topic == topic]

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
            for stream in self.streams:
                if topic == f"{PAIRINGS}{stream.follower.visitor.player_id}":
                    stream.end()
        elif topic in (ROOM, SEATING):
            for audience in self._following(ROOM) + self._following(SEATING):
                self._refresh(audience, BOARDS_YIELD_SECONDS)
        else:
            for audience in sorted(self._following(topic), key=Audience.priority):
                self._refresh(audience)
            if topic.startswith(GAME) and not self._gathering:
                self._gathering = True
                asyncio.get_running_loop().call_later(BOARDS_GATHER_SECONDS, self._refresh_boards)

    def _beat(self) -> None:
        if self._last_beat is None:
            # Listening has just begun, so anything may have been missed.
            self._refresh_all()
        self._last_beat = time.monotonic()
        if self.streams:
            self._check_passes(everybody=True)

    def _lost(self) -> None:
        self._last_beat = None
        self._end_all()

    def _end_all(self) -> None:
        """Their pages reconnect, and are then told what is wrong, if anything is."""
        for audience in self._audiences.values():
            audience.end()

    def _refresh_all(self) -> None:
        for audience in self._audiences.values():
            self._refresh(audience)

    def _refresh_boards(self) -> None:
        self._gathering = False
        for audience in self._following(ROOM):
            self._refresh(audience, BOARDS_YIELD_SECONDS)

    def _refresh(self, audience: Audience, yielding: float = 0) -> None:
        done = partial(self._publish, audience)
        self._worker.add(audience, audience.render, done, audience.end, yielding)

    def _publish(self, audience: Audience, update: Update) -> None:
        audience.publish(update)
        if sent := notices.followed.get(audience.feed.topic):
            asyncio.get_running_loop().call_soon(sent.set)

    def _check_passes(self, *, everybody: bool) -> None:
        done = partial(self._ping_or_end, everybody)
        self._worker.add(("passes", everybody), _valid_passes, done, self._end_all)

    def _ping_or_end(self, everybody: bool, passes: tuple[float, set[str]]) -> None:
        read_at, keys = passes
        ping = Chunk(b"event:ping\ndata:%d\n\n" % time.time())
        for stream in self.streams if everybody else list(self._unchecked):
            if stream.opened <= read_at:
                self._unchecked.discard(stream)
                stream.ended |= stream.follower.key not in keys
                stream.ping = ping
                stream.woken.set()


HUB = Hub()
