"""The laptop's address changes under connected phones.

The laptop and the phones each have a network namespace, with one cable between the two and no other
way out. The addresses here exist nowhere else.
"""

import shlex
import shutil
import subprocess
import uuid
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.camera import scan
from tests.browser.hands import PLAYER, Hands, caught_up
from tests.conftest import BROWSER_FLAGS
from tests.screens import screen

OLD, NEW, PHONES = "192.0.2.10", "192.0.2.20", "192.0.2.99"


class Host:
    """A network namespace."""

    def __init__(self, name, folder):
        self.name, self.folder = name, folder

    def ip(self, words):
        subprocess.run(["ip", "-netns", self.name, *words.split()], check=True)

    def script(self, program, last=""):
        """A script that runs the program on this host, with `last` after its arguments."""
        path = self.folder / uuid.uuid4().hex
        command = shlex.join(["ip", "netns", "exec", self.name, str(program)])
        path.write_text(f'#!/bin/sh\nexec {command} "$@" {last}\n')
        path.chmod(0o755)
        return path

    def launch(self, browser_type):
        chromium = shutil.which("chromium") or browser_type.executable_path
        flags = [*BROWSER_FLAGS, "--no-proxy-server"]
        return browser_type.launch(executable_path=self.script(chromium), args=flags)


@contextmanager
def host(folder):
    name = f"tablemarshal-{uuid.uuid4().hex[:8]}"
    if not shutil.which("ip"):
        pytest.skip("Network namespaces need Linux and iproute2")
    made = subprocess.run(["ip", "netns", "add", name], capture_output=True, text=True)
    if made.returncode:
        pytest.skip(f"Cannot make a network namespace, which takes root: {made.stderr.strip()}")
    try:
        yield Host(name, folder)
    finally:
        subprocess.run(["ip", "netns", "delete", name], check=True)


@pytest.fixture
def room(browser, tmp_path, monkeypatch):
    """The laptop as a host, the referee's page on it, and the phones' browser."""
    with ExitStack() as stack:
        laptop, phones = (stack.enter_context(host(tmp_path)) for _ in range(2))
        laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {phones.name}")
        for each, address in ((laptop, OLD), (phones, PHONES)):
            each.ip(f"address add {address}/24 dev wlan0")
            # An IPv6 address would come late, and Chromium drops its requests at any such change.
            each.ip("link set wlan0 addrgenmode none")
            each.ip("link set wlan0 up")
            each.ip("link set lo up")
        monkeypatch.setattr(servers, "COMMAND", laptop.script(servers.COMMAND, "--host 0.0.0.0"))
        server = stack.enter_context(servers.Server(demo=True))
        on_laptop = stack.enter_context(laptop.launch(browser.browser_type))
        on_phones = stack.enter_context(phones.launch(browser.browser_type))
        yield laptop, stack.enter_context(screen(on_laptop, server.referee)), on_phones


def scanned(page, address):
    expect(page.locator(".address")).to_contain_text(f"//{address}:")
    (link,) = scan(page)
    assert urlsplit(link).hostname == address
    return link


def pair(codes, phone, address):
    codes.get_by_role("button", name=PLAYER["red"]).click()
    expect(codes.get_by_text("It works once.")).to_be_visible()
    phone.goto(scanned(codes, address))
    phone.get_by_role("button", name="Yes, pair this phone").click()
    expect(phone.locator("#scoreboard")).to_be_visible()
    codes.get_by_role("link", name="Pair another player").click()


def test_phones_say_that_they_are_lost_and_one_scan_brings_each_back(room):
    laptop, referee, phones = room
    Hands(referee).start("T1")
    game = urlsplit(referee.url)
    codes = referee.context.new_page()
    codes.goto(game._replace(path="/phones/").geturl())
    badge = codes.get_by_role("row", name=PLAYER["red"]).get_by_text("Paired", exact=True)
    player, watcher = (phones.new_page(viewport={"width": 360, "height": 740}) for _ in range(2))
    watcher.goto(scanned(codes, OLD))
    pair(codes, player, OLD)
    expect(badge).to_be_visible()
    Hands(player).do("march.seal", side="red", speed=7)

    laptop.ip(f"address delete {OLD}/24 dev wlan0")
    expect(codes.get_by_text("Phones cannot reach this address.")).to_be_visible()
    laptop.ip(f"address add {NEW}/24 dev wlan0")

    # The room's code follows with no reload, and the referee's game goes on.
    room_link = scanned(codes, NEW)
    for phone in (player, watcher):
        expect(phone.locator("#lost")).to_be_visible()
        expect(phone.locator("#lost")).to_contain_text("Lost the laptop")
    expect(player.locator("#scoreboard")).to_be_visible()
    Hands(referee).do("desk.note", text="The router was restarted")
    expect(referee.locator("#lost")).to_be_hidden()
    codes.reload()
    expect(badge).to_have_count(0)

    watcher.goto(room_link)
    expect(watcher.get_by_role("heading", name="Tables")).to_be_visible()
    pair(codes, player, NEW)
    expect(badge).to_be_visible()
    assert urlsplit(player.url).path == game.path
    expect(player.locator("#peeked")).to_contain_text("7")
    Hands(player).do("march.seal", side="red", speed=9)
    caught_up(referee, player)
    Hands(referee).do("desk.note", text="Everybody is back")
    caught_up(player, referee)
    expect(player.locator("#lost")).to_be_hidden()
