"""The other ways in: a built wheel, and manage.py."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from config.launcher import ports
from config.launcher.cluster import Cluster
from tests.servers import Server

pytestmark = pytest.mark.slow
ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_serves_styled_pages_and_writes_nothing_beside_itself(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = set(site.rglob("*"))

    with Server(demo=True, env={"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}) as demo:
        referee = demo.client(demo.referee)
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', referee.get("/").text)
        assert any(".css" in path for path in assets)
        assert {referee.get(path).status_code for path in assets} == {200}
    assert set(site.rglob("*")) == installed


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.M))
    for line in project["dependencies"] + project["optional-dependencies"]["dev"]:
        needed = Requirement(line)
        assert pins[needed.name.lower()] in needed.specifier


def test_manage_py_migrates_and_opens_a_shell_with_no_database_url(folder):
    def manage(*words):
        env = os.environ | {"TABLEMARSHAL_DATA_DIR": str(folder)}
        return subprocess.check_output([sys.executable, ROOT / "manage.py", *words], env=env)

    assert b"Applying rosters.0001" in manage("migrate")
    assert manage("shell", "-v0", "-c", "print(Player.objects.count())").strip() == b"0"
    assert not Cluster(folder).running


def test_runserver_prints_working_links(folder):
    command = [sys.executable, ROOT / "manage.py", "runserver", f"127.0.0.1:{ports.free_port()}"]
    env = os.environ | {"TABLEMARSHAL_DATA_DIR": str(folder)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().removeprefix("Referee: ").strip()
            assert httpx.get(link, follow_redirects=True, trust_env=False).status_code == 200
        finally:
            process.terminate()
    assert not Cluster(folder).running
