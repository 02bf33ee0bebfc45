import pytest

from tests.backups import clubs


@pytest.fixture
def club(transactional_db):
    """A restore alters tables, and other connections take part, so the club is committed."""
    return clubs.fill()


@pytest.fixture
def backups_folder(settings, tmp_path):
    """Turns automatic backups on."""
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"
