"""Migrating at start-up. Each run is a process of its own, on a database of its own."""

import os
import subprocess
import sys

import pytest

from tests.servers import empty_database

pytestmark = pytest.mark.slow
SET_UP = """
import os, django
django.setup()
from config.launcher import database
database._back_up = lambda: print("backed up")
"""
DIE_BEFORE_RECORDING = """
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder.record_applied = lambda *args: os._exit(9)
"""
A_NEWER_RELEASE = """
from django.db.migrations import Migration
database.MigrationExecutor.migration_plan = lambda *args: [(Migration("9999", "rosters"), False)]
database.call_command = lambda *args, **options: print("migrated")
"""


@pytest.fixture
def migrate(cluster_url):
    def run(first=""):
        env = os.environ | {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "config.settings"}
        command = [sys.executable, "-c", f"{SET_UP}{first}\ndatabase.migrate()"]
        result = subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True)
        return result.returncode, result.stdout.splitlines()

    with empty_database(cluster_url) as url:
        yield run


def test_a_kill_in_the_middle_of_a_migration_does_no_harm(migrate):
    assert migrate(DIE_BEFORE_RECORDING) == (9, [])
    assert migrate() == (0, [])


def test_a_backup_comes_first_only_when_an_existing_club_is_to_change(migrate):
    assert migrate() == (0, [])
    assert migrate() == (0, [])
    assert migrate(A_NEWER_RELEASE) == (0, ["backed up", "migrated"])
