"""A throwaway PostgreSQL, a browser, and repeatable property tests."""

import os
import shutil

import dj_database_url
import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.launcher import folders
from config.launcher.sharing import private_database

pytest_plugins = ["tests.cast"]

hypothesis_settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("repeatable")

BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Phones do not get the secure context that localhost would.
    "--host-resolver-rules=MAP laptop.test 127.0.0.1",
]
NO_BROWSER = "No browser: install Chromium, or run `playwright install chromium`"


def pytest_configure():
    """Forget any real club that the environment names."""
    for name in list(os.environ):
        if name == "DATABASE_URL" or name.startswith("TABLEMARSHAL_"):
            del os.environ[name]
    settings.DATA_DIR = None
    settings.PUBLIC_URL = ""
    settings.DATABASES["default"].update(HOST="/no-database-was-requested", PORT="")


@pytest.fixture(scope="session")
def cluster_url():
    """A cluster of this run's own, started by the first test that needs it."""
    with folders.throwaway() as folder, private_database(folder, durable=False) as url:
        yield url


@pytest.fixture(scope="session")
def django_db_modify_db_settings(cluster_url):
    database, address = settings.DATABASES["default"], dj_database_url.parse(cluster_url)
    database.update({key: address[key] for key in ("HOST", "PORT", "USER", "PASSWORD", "NAME")})
    database["OPTIONS"].pop("sslmode", None)


@pytest.fixture
def folder():
    """An empty data folder. As root, PostgreSQL's account cannot enter `tmp_path`."""
    with folders.throwaway() as path:
        yield path


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright parks an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        for path in [*filter(None, on_path), None]:
            try:
                chromium = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
                break
            except Error as error:
                reason = f"{NO_BROWSER} ({error.message.splitlines()[0]})"
        else:
            if os.environ.get("CI", "").lower() == "true":
                pytest.fail(reason, pytrace=False)
            pytest.skip(reason)
        yield chromium
        chromium.close()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark the slow kinds. Browser tests go last, so that no other meets Playwright's loop."""
    for item in items:
        needs = {"browser", "transactional_db"}.intersection(item.fixturenames)
        if needs or item.path.parent.name == "bad_night":
            item.add_marker(pytest.mark.slow)
    result = yield
    items.sort(key=lambda item: "browser" in item.fixturenames)
    return result


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if names := [report.nodeid for report in skipped if NO_BROWSER in str(report.longrepr)]:
        terminalreporter.section("skipped for want of a browser", yellow=True)
        for line in [*names, f"{NO_BROWSER}."]:
            terminalreporter.line(line)
