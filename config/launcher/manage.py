"""What manage.py does: provide a database to those of Django's commands that use one."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core.management import execute_from_command_line
from django.db import OperationalError

from config.launcher import database, folders
from config.launcher.errors import LaunchError

NO_DATABASE = {"check", "diffsettings", "findstatic", "help", "startapp", "version", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command, *options = sys.argv[1:] or ["help"]
    if command == "runserver":
        os.environ.setdefault("TABLEMARSHAL_DEBUG", "1")
    # Ctrl-C is left alone, because the shell survives it.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        with ExitStack() as stack:
            if command not in NO_DATABASE and not {"-h", "--help"} & {command, *options}:
                stack.enter_context(database.provided(folders.club_folder()))
                if command == "migrate":
                    django.setup()
                    stack.enter_context(database.migrating())
            execute_from_command_line(sys.argv)
    except OperationalError as error:
        sys.exit(str(database.refusal(error)))
    except LaunchError as error:
        sys.exit(str(error))
