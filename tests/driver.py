"""Playing on a real server over HTTP, as a browser would.

referee = Device(server, server.referee)
page = referee.start_game()
with Device(server, server.watch).follow(page.path) as stream:
    page = referee.play(page, random)
    assert stream.reaches(page.version).score == page.score
"""

import json
import re
import socket
import uuid
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from http.client import HTTPException, HTTPResponse
from itertools import permutations
from urllib.parse import urlencode

from tests.servers import PATIENCE

# The forms that end a game early or go back on it are not the obvious next tap.
_ASIDES = re.compile(r'<details id="(?:d-|corrections|more).*?</details>', re.DOTALL)


@dataclass(frozen=True)
class Tap:
    """Sending the same one again is a double tap."""

    path: str
    value: str
    seen: int
    fields: dict = field(default_factory=dict)


@dataclass
class Page:
    """A game's live part, from a page, a tap's answer or a stream."""

    html: str

    def _find(self, pattern):
        return unescape(re.search(pattern, self.html, re.DOTALL)[1])

    @property
    def path(self):
        return self._find(r'data-stream="([^"]*)live/"')

    @property
    def version(self):
        return int(self._find(r'data-version="(\d+)"'))

    @property
    def score(self):
        return tuple(self._find(rf'id="total-{side}">([^<]*)') for side in ("red", "blue"))

    @property
    def over(self):
        return 'id="result"' in self.html or 'id="abandoned"' in self.html

    @property
    def refusal(self):
        return self._find(r'class="refusal"[^>]*>(.*?)</p>')

    @cached_property
    def buttons(self):
        """Each button's value, with the choices that each field of its form offers."""
        found = {}
        for form in re.findall(r"<form .*?</form>", _ASIDES.sub("", self.html), re.DOTALL):
            choices = {}
            for name, value in re.findall(r'"(?:radio|checkbox)" name="(.*?)" value="(.*?)"', form):
                choices.setdefault(name, []).append(unescape(value))
            for name, options in re.findall(r'<select [^>]*name="(.*?)"(.*?)</select>', form):
                choices[name] = [*map(unescape, re.findall(r'value="([^"]+)"', options))] or [""]
            key = re.match(r'<form id="(.*?)"', form)[1]
            elsewhere = re.findall(rf'form="{key}" name="tap" value="(.*?)"', self.html)
            for value in re.findall(r'<button name="tap" value="(.*?)"', form) + elsewhere:
                found[unescape(value)] = choices
        return found

    def tap(self, value, **fields):
        return Tap(self.path, value, self.version, fields)

    def any_tap(self, random):
        """A button of the present step, or now and then one of a unit's."""
        step = self
        if random.random() < 0.8:
            step = Page(self.html.partition('id="force-red"')[0])
        buttons = {v: c for v, c in (step.buttons or self.buttons).items() if v[:4] != "undo"}
        # Each kind of tap is as likely as the next, however many buttons it has.
        kind = random.choice(sorted({value.split()[0] for value in buttons}))
        value = random.choice([value for value in buttons if value.split()[0] == kind])
        return self.tap(value, **{name: random.choice(c) for name, c in buttons[value].items()})


def apply_edits(html, edits):
    parts, kept, at = html.split("<"), [], 0
    for edit in edits:
        if isinstance(edit, str):
            kept.append(edit)
        else:
            kept += parts[at : at + max(edit, 0)]
            at += abs(edit)
    return "<".join(kept)


class Stream:
    """An open stream of updates. It reads only when asked to, and so can be a slow phone.

    Attributes: page and digest (of the latest update), pages (the latest for each address),
    refused (addresses), events (each one's text, but for pings) and size (bytes as sent).
    """

    def __init__(self, connection):
        self.connection = connection
        self.response = HTTPResponse(connection)
        self.response.begin()
        self.status = self.response.status
        self.page = self.digest = None
        self.pages, self.refused, self.events, self.size = {}, [], [], 0
        gzip = self.response.getheader("Content-Encoding") == "gzip"
        self._decode = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress if gzip else bytes
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.response.close()
        self.connection.close()

    def read(self):
        """The next event: "update", which is then in `page`, "ping", "refused" or "end"."""
        while b"\n\n" not in self._unread:
            try:
                more = self.response.read1(2**16)
            except (ConnectionError, HTTPException):
                more = b""
            if not more:
                return "end"
            self.size += len(more)
            self._unread += self._decode(more)
        event, _, self._unread = self._unread.partition(b"\n\n")
        fields = dict(line.split(":", 1) for line in event.decode().split("\n"))
        if fields["event"] != "ping":
            self.events.append(event)
        if fields["event"] == "refused":
            self.refused.append(fields["id"])
        elif fields["event"] == "update":
            update, before = json.loads(fields["data"]), self.pages.get(fields["id"], Page(""))
            self.page = self.pages[fields["id"]] = Page(apply_edits(before.html, update["edits"]))
            self.digest = update["digest"]
        return fields["event"]

    def until(self, wanted):
        for _ in range(1000):
            if (event := self.read()) == wanted:
                return self.page
            assert event != "end", "the stream ended"
        raise AssertionError(f"no {wanted} came")

    def shows(self, condition):
        pings = 0
        while not (self.page and condition(self.page)):
            event = self.read()
            pings += event == "ping"
            assert event != "end", "the stream ended"
            assert pings < 30, "the stream is stale, and says that it is current"
        return self.page

    def reaches(self, version):
        return self.shows(lambda page: page.version >= version)

    def ends(self):
        """The updates that came before it did."""
        updates = []
        for _ in range(30):
            if (event := self.read()) == "end":
                return updates
            updates += [self.page] * (event == "update")
        raise AssertionError("the stream goes on")


class Device:
    """A browser that has opened a link. `address` is its own, anywhere in 127.0.0.0/8."""

    def __init__(self, server, link=None, address="127.0.0.1"):
        self.server, self.address = server, address
        self.http = server.client(link, address)

    def get(self, path):
        return self.http.get(path)

    def post(self, path, data=None, headers=None, **options):
        token = self.http.cookies.get("csrftoken", "")
        headers = {"X-CSRFToken": token, "HX-Request": "true", **(headers or {})}
        return self.http.post(path, data=data, headers=headers, **options)

    def page(self, path):
        return Page(self.get(path).raise_for_status().text)

    def start_game(self, scenario="hunt_for_heroes", system="warband", **fields):
        """A new game between the first two of the club's rosters that need no allowance."""
        blank = self.get("/games/new/").raise_for_status().text
        offered = re.search(rf'data-key="{system}">(.*?)</optgroup>', blank, re.DOTALL)
        for red, blue in permutations(re.findall(r'value="(\d+)"', offered[1]), 2):
            form = {"scenario": scenario, "red": red, "blue": blue, "start": "", **fields}
            if "origin" not in form:
                form["page"] = uuid.uuid4().hex
            if (answer := self.post("/games/new/", form)).status_code != 422:
                address = answer.raise_for_status().headers["HX-Redirect"]
                return self.page(re.search(r"/games/\d+/", address)[0])
        raise AssertionError(f"no two rosters can play {scenario}")

    def send(self, tap, **options):
        """200 acknowledges the tap, and 422 refuses it."""
        return self.post(tap.path, {"tap": tap.value, "seen": tap.seen, **tap.fields}, **options)

    def play(self, page, random):
        """The page after one more entry in the log."""
        for _ in range(200):
            answer = self.send(page.any_tap(random))
            assert answer.status_code in (200, 422), answer.text
            before, page = page, Page(answer.text)
            if page.version > before.version:
                return page
        raise AssertionError(f"no tap is accepted: {page.refusal}")

    def adjustment(self, page, reason="Agreed at the table"):
        """A tap that any game takes at any step: a point for Red."""
        return page.tap("end.adjust", side="red", points=1, reason=reason)

    def adjust(self, page, reason="Agreed at the table"):
        return Page(self.send(self.adjustment(page, reason)).raise_for_status().text)

    def pairing_link(self, player_id):
        page = self.post(f"/phones/player/{player_id}/").text
        return re.search(r"http://[^\s\"<]+/join/[\w-]+/", page)[0]

    def pair(self, player_id, address="127.0.0.1"):
        """The referee pairs a new phone with the player."""
        phone = Device(self.server, self.pairing_link(player_id), address)
        phone.post("/pair/").raise_for_status()
        return phone

    def head(self, path, method="GET", **headers):
        """The bytes that begin a request from this device."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Cookie: {cookies}"]
        lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode()

    def connect(self, sending=b""):
        target = ("127.0.0.1", self.server.port)
        connection = socket.create_connection(target, PATIENCE, (self.address, 0))
        connection.sendall(sending)
        return connection

    def follow(self, path):
        """The stream of the page at `path`."""
        return Stream(self.connect(self.head(f"{path}live/", Accept_Encoding="gzip")))

    def follow_all(self, addresses):
        """One stream for several pages, as a browser has it. These are the streams' addresses."""
        path = f"/shared/live/?{urlencode({'page': addresses}, doseq=True)}"
        return Stream(self.connect(self.head(path, Accept_Encoding="gzip")))
