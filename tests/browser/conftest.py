import pytest
from django.db import connection

from tests.screens import screen
from tests.servers import Server


@pytest.fixture(scope="package")
def club():
    with Server(demo=True) as server:
        yield server


@pytest.fixture
def server(transactional_db, cluster_url):
    """An empty club that the test can also reach through Django."""
    url = f"{cluster_url.rpartition('/')[0]}/{connection.settings_dict['NAME']}"
    with Server(database_url=url) as server:
        yield server


@pytest.fixture
def laptop(browser, club):
    with screen(browser, club.referee) as page:
        yield page
