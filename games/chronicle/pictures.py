"""Pictures that a chat app will accept: drawn as SVG, and sent as PNG."""

import unicodedata
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from resvg_py import svg_to_bytes

from games.history.standalone import static_file

TYPEFACES = "fonts/ZillaSlab-Bold.ttf", "fonts/ZillaSlab-Medium.ttf"
SMALLEST = 0.6  # How far a line's letters may shrink before it is cut short instead.


class Fitted(NamedTuple):
    text: str
    size: int


def _width(letter: str) -> float:
    """In ems, and on the wide side, since a letter may come from any of the laptop's typefaces."""
    if unicodedata.combining(letter):
        return 0
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    if letter in " iljtfr.,'":
        return 0.36
    return 0.58 if letter.isascii() and not letter.isupper() else 0.74


def fitted(text: object, width: int, size: int) -> Fitted:
    """One line that is at most `width` pixels long. It has no character that XML would refuse."""
    letters = [letter for letter in " ".join(str(text).split()) if letter.isprintable()]
    length = sum(map(_width, letters))
    if length * size * SMALLEST <= width:
        return Fitted("".join(letters), min(size, int(width / (length or 1))))
    size = int(size * SMALLEST)
    while letters and (length + 1) * size > width:
        length -= _width(letters.pop())
    return Fitted("".join(letters).rstrip() + "…", size)


def picture(template: str, context: dict[str, Any]) -> bytes:
    """Letters that our own typeface lacks, such as Cyrillic, come from the laptop's."""
    drawn = render_to_string(template, context | {"fitted": fitted})
    return svg_to_bytes(drawn.strip(), font_files=[str(static_file(name)) for name in TYPEFACES])
