"""What Windows and macOS need, as far as Linux can show it. tests/under_wine.py shows more."""

import asyncio
import importlib.util
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import ifaddr
import pytest

from config.launcher import event_loop, folders, postmaster, windows
from config.launcher.cluster import Cluster
from config.launcher.errors import LaunchError
from config.launcher.sharing import private_database
from games.access import network

ROOT = Path(__file__).resolve().parents[2]
STORE = "Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/tablemarshal"
posix = pytest.mark.skipif(os.name == "nt", reason="stands in for the real system")


@pytest.fixture
def log_in(tmp_path, monkeypatch):
    """Become a user of a Western European Windows that has short names switched off."""

    def as_user(name):
        (profile := tmp_path / name).mkdir()
        monkeypatch.setattr(Path, "home", lambda: profile)
        monkeypatch.setenv("LOCALAPPDATA", str(profile / "Local"))
        monkeypatch.setenv("PROGRAMDATA", str(tmp_path / "ProgramData"))
        monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
        monkeypatch.setattr(windows, "short_if_accented", lambda path: path)
        return profile

    return as_user


def test_postgresql_is_installed_on_a_plain_path(log_in, monkeypatch):
    ida = log_in("Ida")
    assert windows.home_of_programs(windows.home()) == ida / "TableMarshal"
    jose = log_in("José")
    assert windows.home() == jose / "TableMarshal"
    assert str(windows.home_of_programs(windows.home())).isascii()
    monkeypatch.setattr(windows, "short_if_accented", lambda path: Path("JOS~1"))
    assert windows.home_of_programs(jose) == Path("JOS~1")


def test_a_name_outside_the_code_page_gets_a_plain_folder_or_a_sentence(log_in):
    profile = log_in("Łukasz")
    assert windows.for_postgresql(windows.home()) == windows.plain_folder()
    with pytest.raises(LaunchError, match="letters"):
        windows.for_postgresql(profile)


def test_a_club_in_the_old_place_stays_there(log_in):
    earlier = log_in("Ida") / "Local" / "tablemarshal"
    (earlier / "club").mkdir(parents=True)
    assert windows.home() == earlier


@posix
@pytest.mark.parametrize("asked_by_store_python", [False, True])
def test_a_club_inside_the_stores_python_moves_out(log_in, asked_by_store_python):
    profile = log_in("Ida")
    redirected = profile / "Local" / STORE
    (redirected / "club" / "backups").mkdir(parents=True)
    if asked_by_store_python:
        (profile / "Local" / "tablemarshal").symlink_to(redirected)
    assert windows.home() == windows.home() == profile / "TableMarshal"
    shutil.rmtree(profile / "Local")
    assert (windows.home() / "club" / "backups").is_dir()


@pytest.mark.slow
def test_a_cluster_as_windows_needs_it(monkeypatch):
    mkdir, modes = os.mkdir, set()
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or mkdir(path, mode))
    with folders.throwaway() as folder, private_database(folder / "José", durable=False):
        cluster = Cluster(folder / "José")
        # Any other mode shuts PostgreSQL out of an administrator's folder.
        assert modes == {0o777}
        # An open file inside the cluster stalls a recovery.
        assert "ready to accept connections" in cluster.log.read_text()
        assert not list(cluster.data.rglob("*.log"))

        pid_file = cluster.data / "postmaster.pid"
        pid_file.write_text(pid_file.read_text(postmaster.ENCODING), "cp1252")
        monkeypatch.setattr(postmaster, "ENCODING", "cp1252")
        assert postmaster.serving(cluster.data).ready


def test_an_aborted_connection_does_not_end_the_listening():
    outcomes = [OSError(22, "The network name is no longer available"), ConnectionResetError()]

    async def accept(listener):
        if outcomes:
            raise outcomes.pop()
        return "the next phone"

    with socket.socket() as listener:
        assert asyncio.run(event_loop.keep_accepting(accept, listener)) == "the next phone"
    outcomes.append(OSError("closed"))
    with pytest.raises(OSError, match="closed"):
        asyncio.run(event_loop.keep_accepting(accept, listener))


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "Hyper-V Virtual Ethernet Adapter #2",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "bridge100",
        "docker0",
    ],
)
@pytest.mark.parametrize(
    "real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Wi-Fi Direct Virtual Adapter", "en0"]
)
def test_a_phones_hotspot_comes_before_a_virtual_adapter(monkeypatch, virtual, real):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in ((virtual, "192.168.56.1"), (real, "172.20.10.2"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.addresses() == ["172.20.10.2", "192.168.56.1"]


@pytest.mark.parametrize(
    ("version", "platform", "advice"),
    [
        ((3, 9), "macosx-10.9-universal2", "this is 3.9. Install a newer one from https"),
        ((3, 13), "win32", r"32-bit Python.*Windows installer \(64-bit\)"),
        ((3, 13), "win-arm64", r"ARM64 Python.*Windows installer \(64-bit\)"),
    ],
)
def test_an_unsuitable_python_is_told_what_to_install(
    monkeypatch, tmp_path, version, platform, advice
):
    script = shutil.copytree(ROOT / "scripts", tmp_path / "scripts") / "environment.py"
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    spec = importlib.util.spec_from_file_location("environment", script)
    spec.loader.exec_module(environment := importlib.util.module_from_spec(spec))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        patch.setattr("sysconfig.get_platform", lambda: platform)
        with pytest.raises(SystemExit, match=advice):
            environment.prepare(dev=False)
    assert not (tmp_path / ".venv").exists()


@posix
def test_the_macs_double_click_runs_the_start_script_from_any_folder(tmp_path):
    (scripts := tmp_path / "Zoë's $games" / "scripts").mkdir(parents=True)
    shutil.copy(ROOT / "scripts" / "environment.py", scripts)
    (scripts / "start.py").write_text("print('started')")
    icon = shutil.copy(ROOT / "Start on Mac.command", scripts.parent)
    env = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    assert subprocess.check_output([icon], cwd="/", env=env).endswith(b"started\n")
