"""The `backup` and `restore` commands."""

from pathlib import Path

from games.backups import restoring
from games.backups.errors import BackupError
from games.backups.saving import save as backup
from scoring.engine.words import counted

__all__ = ["BackupError", "backup", "restore"]


def restore(path: Path) -> str:
    """Replace the club, and say what it now holds."""
    try:
        with path.open("rb") as file:
            manifest, replaced = restoring.restore(file)
    except OSError as error:
        raise BackupError(f"{path} cannot be read ({error.strerror or error}).") from error
    players, games = (counted(manifest.count(f"{noun}s"), noun) for noun in ("player", "game"))
    saved = f", and saved the club that it replaced as {replaced}" if replaced else ""
    return f"Restored {players} and {games} from {path}{saved}."
