"""A thin HTTP client, so that the times are the server's and not a library's."""

import gzip
import selectors
import socket
import time
from http.client import HTTPConnection, HTTPResponse
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 60
_TOKEN = "b" * 32


class Answer(NamedTuple):
    status: int
    size: int  # As sent, and so compressed.
    text: str
    seconds: float
    download: bool


class Device:
    def __init__(self, port: int, key: str = "") -> None:
        self.port, self.key = port, key
        self.cookie = f"tablemarshal={key}; csrftoken={_TOKEN}"
        self._line = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self._sent = 0.0

    def send(self, path: str, form: dict[str, list[str]] | None = None) -> float:
        """Gives the moment of sending."""
        # The server hangs up on a connection that has been idle for 5 seconds.
        if time.perf_counter() - self._sent > 4:
            self._line.close()
            self._line.connect()
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        if form is not None:
            kind = "application/x-www-form-urlencoded"
            headers |= {"Content-Type": kind, "X-CSRFToken": _TOKEN, "HX-Request": "true"}
        body = None if form is None else urlencode(form, doseq=True).encode()
        self._sent = time.perf_counter()
        self._line.request("GET" if form is None else "POST", path, body, headers)
        return self._sent

    def receive(self) -> Answer:
        response: HTTPResponse = self._line.getresponse()
        body = response.read()
        seconds = time.perf_counter() - self._sent
        packed = response.getheader("Content-Encoding") == "gzip"
        text = (gzip.decompress(body) if packed else body).decode(errors="replace")
        download = "attachment" in response.getheader("Content-Disposition", "")
        return Answer(response.status, len(body), text, seconds, download)

    def ask(self, path: str, form: dict[str, list[str]] | None = None) -> Answer:
        self.send(path, form)
        return self.receive()


class Watchers:
    """Open streams on one game."""

    def __init__(self, device: Device, game_id: int, count: int) -> None:
        self._selector = selectors.DefaultSelector()
        self._heard: dict[socket.socket, bytearray] = {}
        request = (
            f"GET /games/{game_id}/live/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {device.cookie}\r\n\r\n"
        )
        for _ in range(count):
            line = socket.create_connection(("127.0.0.1", device.port), PATIENCE)
            line.sendall(request.encode())
            self._selector.register(line, selectors.EVENT_READ, line)
            self._heard[line] = bytearray()
        self._wait(b'"version":')

    def _wait(self, mark: bytes) -> float:
        waiting = set(self._heard)
        while waiting:
            ready = self._selector.select(PATIENCE)
            assert ready, "a stream fell silent"
            for key, _ in ready:
                heard, chunk = self._heard[key.data], key.data.recv(1 << 18)
                assert chunk, "a stream was closed"
                heard += chunk
                if (start := heard.find(mark)) >= 0 and heard.rfind(b"\n\n") > start:
                    waiting.discard(key.data)
                    heard.clear()
        return time.perf_counter()

    def have(self, version: int) -> float:
        """The moment when the last of them had the whole of that version."""
        return self._wait(b'"version":%d,' % version)

    def close(self) -> None:
        self._selector.close()
        for line in self._heard:
            line.close()
