from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.servers import Server


@pytest.fixture
def server(browser, transactional_db, cluster_url):
    """The real app on the test's own database, so that the test can fill it and read it."""
    address = urlsplit(cluster_url)._replace(path=f"/{connection.settings_dict['NAME']}")
    with Server(database_url=address.geturl()) as server:
        yield server
