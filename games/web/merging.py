"""Saving a form without undoing what was saved elsewhere while it stood open."""

from urllib.parse import parse_qs, urlencode

from django.http import QueryDict

from scoring.engine.taps import Values


def shown(stored: Values) -> str:
    """For the form's hidden field `shown`."""
    return urlencode(stored, doseq=True)


def merged(post: QueryDict, stored: Values) -> dict[str, list[str]]:
    """What is stored now, with the changes that this form made to what it showed.

    They come last, so they win in a field that holds one value.
    """
    before = parse_qs(post.get("shown"), keep_blank_values=True) if "shown" in post else stored
    values = {}
    for name in post.keys() | stored.keys():
        sent = dict.fromkeys(value.replace("\r\n", "\n") for value in post.getlist(name))
        was = set(before.get(name, ()))
        kept = [value for value in stored.get(name, ()) if value in sent or value not in was]
        values[name] = kept + [value for value in sent if value not in was]
    return values
