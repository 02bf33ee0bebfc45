"""The `tablemarshal` command's arguments. What each command does is in `launcher.commands`."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from config.launcher import commands, recovery, signals
from config.launcher.errors import Damaged, LaunchError

DEFAULTS = {"host": "0.0.0.0", "port": 8000, "browser": True, "data_dir": None, "games": None}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[0].upper()}{message[1:]}; see `{self.prog} --help`.\n")


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number")
    return int(text)


def parser() -> Parser:
    # With no defaults here, an option counts whether it comes before or after the command.
    data = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    data.add_argument("--data-dir", type=Path, metavar="D", help="the club's data folder")
    serving = Parser(add_help=False, argument_default=argparse.SUPPRESS, parents=[data])
    serving.add_argument("--host", metavar="H", help="address to listen on (default: all)")
    serving.add_argument("--port", type=port, metavar="P", help="port to listen on (default: 8000)")
    serving.add_argument(
        "--no-browser", dest="browser", action="store_false", help="do not open the referee's page"
    )

    top = Parser(
        prog="tablemarshal",
        description="With no command: migrate, serve, and open the referee's page.",
        parents=[serving],
    )
    top.add_argument("--version", action="version", version=version("tablemarshal"))
    top.set_defaults(run=commands.serve)
    add = top.add_subparsers(title="commands", metavar="[COMMAND]").add_parser

    demo = add("demo", parents=[serving], help="serve a sample club")
    demo.add_argument("--games", type=count, metavar="N", help="how many games the club has played")
    demo.set_defaults(run=commands.demo)

    roster = add("roster", help="show how an army list is read")
    roster.add_argument("file", type=Path, metavar="FILE")
    roster.add_argument("--json", action="store_true", help="print it as JSON")
    roster.add_argument(
        "--code-page",
        default="",
        metavar="NAME",
        help="read a file that is not Unicode in this code page, such as cp1250",
    )
    roster.set_defaults(run=commands.roster)

    results = add("results", parents=[data], help="print the finished games as CSV")
    results.set_defaults(run=commands.results)

    chronicle = add("chronicle", parents=[data], help="write a campaign as one HTML file")
    chronicle.add_argument("campaign", metavar="CAMPAIGN", help="its name or its id")
    chronicle.add_argument("file", type=Path, metavar="FILE")
    chronicle.set_defaults(run=commands.chronicle)

    backup = add("backup", parents=[data], help="write the whole club to a file")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=commands.backup)

    restore = add("restore", parents=[data], help="replace the club with a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.set_defaults(run=commands.restore)

    verify = add("verify", parents=[data], help="replay every game, and fail if any is unsound")
    verify.set_defaults(run=commands.verify)
    return top


def parse(words: list[str]) -> argparse.Namespace:
    return parser().parse_args(words, argparse.Namespace(**DEFAULTS))


def main() -> None:
    args = parse(sys.argv[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, and CSV brings its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    signals.unwind_on_stop()
    try:
        args.run(args)
        sys.stdout.flush()
    except Damaged as damage:
        sys.exit(recovery.advice(damage))
    except LaunchError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped before finishing.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
