"""Who follows what: feeds, the audiences that share them, and each browser's stream."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from games.access.visitors import Visitor
from games.live.updates import Chunk, Update

Render = Callable[[], tuple[int, str]]  # Gives a version and a fragment.
# A tap's answer can be edits to any of this many, since the page may be a little behind.
RECENT_UPDATES = 3


class Feed(NamedTuple):
    """A part of a page. It is rendered again whenever `topic` is announced."""

    topic: str
    who: Hashable
    render: Render


class Follower(NamedTuple):
    address: str
    key: str
    visitor: Visitor


@dataclass(eq=False)
class Stream:
    """One open connection, which carries the feeds of one or more pages."""

    follower: Follower
    opened: float = field(default_factory=time.monotonic)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ping: Chunk | None = None  # One that is waiting to be sent.
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


@dataclass(eq=False)
class Audience:
    """Everybody who follows the same feed, and so may see the same thing."""

    feed: Feed
    streams: set[Stream] = field(default_factory=set)
    current: Update | None = None
    recent: deque[Update] = field(default_factory=lambda: deque(maxlen=RECENT_UPDATES))

    def render(self) -> Update:
        """Runs on the worker's thread, which alone changes `recent`."""
        version, fragment = self.feed.render()
        html = str(fragment)  # It may be a `Markup`, which would escape what is done to it.
        previous = self.recent[-1] if self.recent else None
        if not previous or previous.html != html:
            self.recent.append(Update(version, html, previous))
        return self.recent[-1]

    def publish(self, update: Update) -> None:
        if update is not self.current:
            self.current = update
            for stream in self.streams:
                stream.woken.set()

    def priority(self) -> tuple[bool, int]:
        """Crowds go first, and the referee, whose own tap is answered anyway, goes last."""
        anyone = next(iter(self.streams))
        return anyone.follower.visitor.is_referee, -len(self.streams)

    def end(self) -> None:
        # A stalled stream keeps the audience alive, and a newcomer must not get its old update.
        self.current = None
        for stream in self.streams:
            stream.end()


@dataclass
class Subscription:
    """One feed of one stream. `label` begins each event, and says which page it is for."""

    label: Chunk
    audience: Audience
    sent: Update | None = None

    def take_news(self) -> list[Chunk]:
        """The event that brings the page up to date, or nothing if it is."""
        sent, current = self.sent, self.audience.current
        if not current or current is sent:
            return []
        self.sent = current
        return [self.label, current.after(sent)]
