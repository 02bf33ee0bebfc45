"""Text without its capitals and accents, for sorting, searching and comparing names.

`fold` does it in Python, and the transform `folded` does the same in a query:

    Player.objects.filter(name__folded__contains=fold("chateau")).order_by("name__folded")
"""

import re
import unicodedata
from typing import Any

from django.db import models

_ACCENTS = "[\u0300-\u036f]"
# Letters that Unicode does not split into a plain letter and an accent, and typographers' marks.
_PLAIN = dict(zip("øłđðħıς‘’ʼ“”‐–—", "olddhiσ'''\"\"---", strict=True))
_SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
# Latin, Greek and Cyrillic. PostgreSQL's own lower() knows only what the cluster's locale knows.
_CAPITALS = [
    letter
    for letter in [*map(chr, range(0x530)), "ẞ"]
    if letter != letter.lower() and unicodedata.is_normalized("NFKD", letter)
]
_LETTERS = {capital: _PLAIN.get(capital.lower(), capital.lower()) for capital in _CAPITALS} | _PLAIN
_LETTER_TABLE, _SPELLING_TABLE = str.maketrans(_LETTERS), str.maketrans(_SPELT_OUT)


def fold(text: str) -> str:
    """“Château d’Œuf” becomes “chateau d'oeuf”. Also the key for sorting names in Python."""
    bare = re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text))
    return bare.translate(_LETTER_TABLE).translate(_SPELLING_TABLE)


@models.CharField.register_lookup
@models.TextField.register_lookup
class Folded(models.Transform):
    """`fold` in SQL. It needs no extension, no ICU and no particular locale."""

    lookup_name = "folded"

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        text, params = compiler.compile(self.lhs)
        folded = f"translate(regexp_replace(normalize({text}, NFKD), %s, '', 'g'), %s, %s)"
        arguments = [*params, _ACCENTS, "".join(_LETTERS), "".join(_LETTERS.values())]
        for letter, spelling in _SPELT_OUT.items():
            folded = f"replace({folded}, %s, %s)"
            arguments += [letter, spelling]
        # translate() searches its whole table for each character, so plain ASCII goes round it.
        sql = (
            f'(CASE WHEN octet_length({text}) = length({text}) THEN lower({text} COLLATE "C") '
            f'ELSE {folded} COLLATE "C" END)'
        )
        return sql, (*params, *params, *params, *arguments)
