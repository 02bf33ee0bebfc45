"""`name__folded`, for any text column in a query. Importing this module registers it."""

from typing import Any

from django.db import models

from rosters.folding import ACCENTS, LETTERS, SPELT_OUT

# translate() searches its table from the start for each character, so the commonest come first.
_COMMON = " etaoinshrdlcumwfgypbvkjxqz0123456789"
_FROM, _TO = _COMMON + "".join(LETTERS), _COMMON + "".join(LETTERS.values())


@models.CharField.register_lookup
@models.TextField.register_lookup
class Folded(models.Transform):
    """`fold` in SQL. It needs no extension, no ICU and no particular locale."""

    lookup_name = "folded"

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        text, params = compiler.compile(self.lhs)
        folded = f"translate(regexp_replace(normalize({text}, NFKD), %s, '', 'g'), %s, %s)"
        arguments = [*params, ACCENTS, _FROM, _TO]
        for letter, spelling in SPELT_OUT.items():
            folded = f"replace({folded}, %s, %s)"
            arguments += [letter, spelling]
        # Most names are plain ASCII, which needs none of that.
        sql = (
            f'(CASE WHEN octet_length({text}) = length({text}) THEN lower({text} COLLATE "C") '
            f'ELSE {folded} COLLATE "C" END)'
        )
        return sql, (*params, *params, *params, *arguments)
