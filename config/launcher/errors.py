from pathlib import Path


class LaunchError(Exception):
    """An expected failure. Its text is one sentence for the person at the keyboard."""


class Damaged(LaunchError):
    """The data folder's own database cannot be read. Restoring a backup is the way out."""

    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(f"The club's database in {folder} is damaged ({cause}).")
        self.folder = folder
