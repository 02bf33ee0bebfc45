"""The number of models that is written before or after a name."""

import re

_COUNT = re.compile(
    r"(?:(\d{1,9})(?: ?[x×*] ?(?=[^a-z])| [x×] |[x×] | [-–] | )|[x×](\d{1,9}) )", re.I
)
COUNT_AFTER = re.compile(r" ?(?:(?<!\w)[x×] ?(\d{1,3})|\([x×] ?(\d{1,3})\))$")


def split_count(text: str) -> tuple[int | None, str]:
    if (match := _COUNT.match(text)) and text[match.end() :].strip():
        return int(match[1] or match[2]), text[match.end() :].strip()
    if (match := COUNT_AFTER.search(text)) and match.start():
        return int(match[1] or match[2]), text[: match.start()]
    return None, text
