"""From a file's bytes to its text. A file that is not Unicode does not say how to do that."""

import re

import chardet

from rosters.importers.listing import MAX_BYTES
from rosters.importers.values import tidy

# Those that a person can choose from.
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# With Windows-1250 among the guesses, a short Western list is often taken for it, and loses its ½.
_GUESSES = [*_UNICODE, "cp1252", "cp1251"]


def guess_encoding(data: bytes) -> str | None:
    """None for binary data."""
    return chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_GUESSES)["encoding"]


def samples(data: bytes) -> dict[str, str]:
    """The file's first few accented words, as each code page would have them."""
    words = (word for word in re.split(rb"[^\w\x80-\xff]+", data) if not word.isascii())
    sample = b", ".join(list(dict.fromkeys(words))[:3])[:40]
    return {name: tidy(sample.decode(name, "replace")) for name in CODE_PAGES}
