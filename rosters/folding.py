"""Text without its capitals and accents, for sorting, searching and comparing names.

`fold` does it in Python, and the transform in `rosters.lookups` does the same in a query:

    Player.objects.filter(name__folded__contains=fold("chateau")).order_by("name__folded")
"""

import re
import unicodedata

ACCENTS = "[\u0300-\u036f]"
# Letters that Unicode does not split into a plain letter and an accent, and typographers' marks.
_PLAIN = dict(zip("øłđðħıς‘’ʼ“”‐–—", "olddhiσ'''\"\"---", strict=True))
SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
# Latin, Greek and Cyrillic. PostgreSQL's own lower() knows only what the cluster's locale knows.
_CAPITALS = [
    letter
    for letter in [*map(chr, range(0x530)), "ẞ"]
    if letter != letter.lower() and unicodedata.is_normalized("NFKD", letter)
]
LETTERS = {capital: _PLAIN.get(capital.lower(), capital.lower()) for capital in _CAPITALS} | _PLAIN
_LETTER_TABLE, _SPELLING_TABLE = str.maketrans(LETTERS), str.maketrans(SPELT_OUT)


def fold(text: str) -> str:
    """“Château d’Œuf” becomes “chateau d'oeuf”. Also the key for sorting names in Python."""
    if text.isascii():
        return text.lower()
    bare = re.sub(ACCENTS, "", unicodedata.normalize("NFKD", text))
    return bare.translate(_LETTER_TABLE).translate(_SPELLING_TABLE)
