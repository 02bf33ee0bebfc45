"""The errors that backing up and restoring raise."""


class BackupError(Exception):
    """One sentence that gives the cause. The club has not changed."""


class RestoredMeanwhile(BackupError):
    """The page that asked for a restore is from before another one."""
