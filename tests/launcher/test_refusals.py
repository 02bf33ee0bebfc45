"""Every expected failure is one sentence and a non-zero exit."""

import socket

import pytest

from config import cli
from config.launcher import ports
from tests.servers import tablemarshal

pytestmark = pytest.mark.slow
LOCAL = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]


def refusal(*args, env=None):
    result = tablemarshal(*args, env=env)
    assert result.returncode != 0
    assert result.stdout == ""
    [sentence] = result.stderr.splitlines()
    return sentence


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(*LOCAL, "--port", port)


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/club"])
def test_a_file_where_the_data_folder_should_be(folder, name):
    (folder / "notes.txt").touch()
    assert "a file is in the way" in refusal(*LOCAL, "--data-dir", folder / name)


def test_an_unreachable_database_without_giving_away_its_password():
    url = f"postgres://club:hunter2@127.0.0.1:{ports.free_port()}/club"
    sentence = refusal(*LOCAL, env={"DATABASE_URL": url})
    assert "cannot be reached" in sentence
    assert "hunter2" not in sentence


@pytest.mark.parametrize("url", ["sqlite:///club.db", "nonsense", "postgres://127.0.0.1:x/club"])
def test_a_database_url_that_is_not_postgresqls(url):
    assert "DATABASE_URL must look like" in refusal("results", env={"DATABASE_URL": url})


def test_the_demo_in_a_folder_that_is_not_empty(folder):
    (folder / "notes.txt").touch()
    assert "needs an empty folder" in refusal("demo", *LOCAL, "--data-dir", folder)
    assert [each.name for each in folder.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("args", [["--port", "70000"], ["demo", "--games", "-1"], ["backup"]])
def test_bad_arguments(args):
    assert "--help" in refusal(*args)


def test_a_list_that_is_not_there(folder):
    assert "missing.txt" in refusal("roster", folder / "missing.txt")


def test_an_option_counts_before_or_after_the_command():
    assert cli.parse(["--port", "9", "demo"]).port == cli.parse(["demo", "--port", "9"]).port == 9
    assert cli.parse(["demo"]).port == 8000
