"""What a stream sends: each new fragment of a page, as edits to the one before it.

A fragment is cut into parts at every "<". Edits are a list, read in order against the earlier
fragment's parts: a positive number keeps that many, a negative number skips that many, and a string
is new text. Joined again with "<", they give the new fragment. static/stream.js applies them.
"""

import zlib
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import msgspec
from rapidfuzz.distance import Levenshtein

Edits = list[int | str]
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


def edits_between(old: str, new: str) -> Edits:
    before, after = old.split("<"), new.split("<")
    edits: Edits = []
    # The hint says that few parts differ, which makes a long fragment much quicker to compare.
    for step in Levenshtein.opcodes(before, after, score_hint=32):
        if step.tag == "equal":
            edits.append(step.src_end - step.src_start)
            continue
        if step.tag != "insert":
            edits.append(step.src_start - step.src_end)
        if step.tag != "delete":
            edits.append("<".join(after[step.dest_start : step.dest_end]))
    return edits


@dataclass(frozen=True)
class Chunk:
    """Some text of an event stream, which is compressed once however many streams send it."""

    text: bytes

    @cached_property
    def deflated(self) -> bytes:
        """It refers to nothing outside itself, so after `GZIP_HEADER` chunks go in any order."""
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.text) + compressor.flush(zlib.Z_SYNC_FLUSH)


class Update:
    """One fragment as an audience gets it. The bytes depend only on what that audience has seen."""

    def __init__(self, version: int, html: str, previous: "Update | None") -> None:
        self.version, self.html = version, html
        self.digest = blake2b(html.encode(), digest_size=8).hexdigest()
        self._previous_digest = previous.digest if previous else None
        self._changes = self._data(edits_between(previous.html, html)) if previous else None

    def after(self, sent: "Update | None") -> Chunk:
        """A stream that has just opened, or has skipped an update, gets the whole fragment."""
        if self._changes and sent and sent.digest == self._previous_digest:
            return self._changes
        return self._whole

    @cached_property
    def _whole(self) -> Chunk:
        return self._data([self.html])

    def _data(self, edits: Edits) -> Chunk:
        content = {"version": self.version, "digest": self.digest, "edits": edits}
        return Chunk(b"data:%b\n\n" % msgspec.json.encode(content))
