"""The one error that backing up and restoring raise."""


class BackupError(Exception):
    """One sentence that gives the cause. The club has not changed."""
