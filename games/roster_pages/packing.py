"""Hidden fields that carry a list from one page of its import to the next."""

from typing import TypeVar

import msgspec
from django.core.exceptions import BadRequest

T = TypeVar("T")


def pack(value: object) -> str:
    return msgspec.json.encode(value).decode()


def unpack(text: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise BadRequest("The preview is damaged.") from error
