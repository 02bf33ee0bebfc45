"""Names and numbers as people write them."""

import re
import unicodedata
from decimal import Decimal

from rosters.folding import fold

# Colour codes, control characters, lone surrogates, and marks that hide or reverse text.
_UNSEEN = re.compile(
    r"\x1b\[[\d;]{0,20}m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_WORD = re.compile(r"[^\W_]+")
# No cost has three decimals, so three digits after a mark are thousands.
NUMBER = r"(?:[1-9]\d{0,2}(?:[.,'’]\d{3})+(?!\d)|\d+)(?:[.,]\d\d?(?!\d)| ?½| 1/2)?"
_PARTS = re.compile(
    r"([1-9]\d{0,2}(?:[.,'’ ]\d{3}){1,3}|\d{1,12}|(?=[.,½]))(?:[.,](\d{1,20})| ?(½|(?<= )1/2))?"
)


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def tidy(text: str) -> str:
    """One line with single spaces, safe to store."""
    return " ".join(visible(text).split())


def bare_words(text: str) -> str:
    """For comparing words: no case, accents or punctuation."""
    return " ".join(_WORD.findall(fold(text)))


def number(text: str) -> Decimal | None:
    """Reads 42.5, 42,5, 42½, 1,250, 1.250 and 1 250. None for anything else."""
    if text.isascii() and text.isdecimal() and len(text) <= 12:
        return Decimal(f"{text}.0")
    match = _PARTS.fullmatch(tidy(text))
    if match is None:
        return None
    whole, decimals, half = match.groups()
    digits = re.sub(r"\D", "", whole) or "0"
    return Decimal(f"{digits}.{5 if half else decimals or 0}")
