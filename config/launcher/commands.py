"""What each command does. The apps are imported late, because they need Django set up first."""

import os
import socket
import sys
from argparse import Namespace
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from config.launcher import database, folders, instance, links, ports, recovery, signals
from config.launcher.errors import LaunchError
from config.launcher.instance import Address


def serve(args: Namespace) -> None:
    folder = folders.club_folder(args.data_dir)
    with ExitStack() as stack:
        # With DATABASE_URL, any number of servers may share a folder.
        alone = not database.is_external()
        if alone and (running := stack.enter_context(instance.claim(folder))):
            _show_again(folder, running, args)
            return
        listener = stack.enter_context(ports.listen(args.host, args.port))
        stack.enter_context(recovery.opened_with_care(folder))
        if alone:
            instance.publish(folder, Address(args.host, listener.getsockname()[1]))
        _serve(listener, args)


def _show_again(folder: Path, running: Address, args: Namespace) -> None:
    print("Table Marshal is already running.", file=sys.stderr)
    # The passes are read afresh, since the referee may have replaced them.
    with database.opened(folder):
        links.for_server(*running).announce(browser=args.browser, wait=True)


def demo(args: Namespace) -> None:
    # A sample club must never land in a real one.
    os.environ.pop("DATABASE_URL", None)
    with ExitStack() as stack:
        listener = stack.enter_context(ports.listen(args.host, args.port))
        if args.data_dir:
            folder = folders.prepare_empty(args.data_dir)
        else:
            folder = stack.enter_context(folders.throwaway())
        stack.enter_context(instance.claim(folder))
        stack.enter_context(database.opened(folder))
        from games.demo import build

        build(args.games)
        instance.publish(folder, Address(args.host, listener.getsockname()[1]))
        _serve(listener, args)


def _serve(listener: socket.socket, args: Namespace) -> None:
    from config.launcher import server

    server.serve(listener, args.host, browser=args.browser)
    signals.finish_undisturbed()


def roster(args: Namespace) -> None:
    from rosters.importers import Unreadable
    from rosters.importers.command import show

    try:
        reading = show(args.file, args.json, args.code_page)
    except Unreadable as error:
        raise LaunchError(str(error)) from error
    except OSError as error:
        raise LaunchError(f"{args.file} cannot be read ({error.strerror}).") from error
    print(reading)


def _club(args: Namespace) -> AbstractContextManager[None]:
    """For commands that only read. A mistyped folder must not pass for a sound, empty club."""
    return database.opened(folders.club_path(args.data_dir), create=False)


def results(args: Namespace) -> None:
    with _club(args):
        from games.history.exports import write_results

        write_results(sys.stdout)


def chronicle(args: Namespace) -> None:
    with _club(args):
        from games.campaigns.ledgers import ledger_of
        from games.chronicle import book

        try:
            ledger = ledger_of(book.find_campaign(args.campaign))
        except book.NoSuchCampaign as error:
            raise LaunchError(str(error)) from error
        page = book.chronicle(ledger)
    try:
        args.file.write_bytes(page.encode())
    except OSError as error:
        raise LaunchError(f"{args.file} cannot be written ({error.strerror}).") from error
    print(f"Saved the chronicle of {ledger.campaign} to {args.file}.")


def backup(args: Namespace) -> None:
    with _club(args):
        from games.backups import files

        try:
            files.backup(args.file)
        except files.BackupError as error:
            raise LaunchError(str(error)) from error
    print(f"Saved the club to {args.file}.")


def restore(args: Namespace) -> None:
    print(recovery.restore(args.file, folders.club_path(args.data_dir)))


def verify(args: Namespace) -> None:
    with _club(args):
        from games.warbands.verify import verify as replay_all

        checked, faults = replay_all()
    for fault in faults:
        print(fault)
    games = "1 game" if checked == 1 else f"{checked} games"
    if faults:
        found = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        raise LaunchError(f"Checked {games} and found {found}.")
    print(f"Checked {games}: all sound.")
