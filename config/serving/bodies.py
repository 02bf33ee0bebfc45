"""Reading a request's body. How much of one is read depends on the sender's pass."""

from typing import IO

from django.conf import settings

from config.serving.messages import Receive, Refusal
from games.access.visitors import Role

# Any tap fits in this, and anybody may send it.
SMALL = 16 * 2**10


def largest(role: Role, path: str) -> int:
    if role is Role.REFEREE and path in settings.LARGEST_UPLOADS:
        return int(settings.LARGEST_UPLOADS[path])
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if role >= Role.PLAYER else SMALL


def too_large(most: int) -> Refusal:
    if most == SMALL:
        return Refusal(403, "That was not saved. Scan your code, and try again.")
    return Refusal(413, f"That is over the limit of {most // 2**20} MB, so nothing was saved.")


async def read(receive: Receive, body: IO[bytes], most: int) -> None:
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise Refusal(400, "That did not all arrive, so nothing was saved.")
        if body.tell() + len(message["body"]) > most:
            raise too_large(most)
        try:
            body.write(message["body"])
            body.flush()
        except OSError:
            raise Refusal(507, "The laptop has no room for that, so nothing was saved.") from None
        if not message["more_body"]:
            return
