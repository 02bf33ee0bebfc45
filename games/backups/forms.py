"""The forms of the Backups page."""

import secrets
from contextlib import suppress
from typing import IO

from django import forms

from games.backups import folder
from games.backups.errors import BackupError
from games.backups.opening import LARGEST, MEGABYTE

_GONE = "That backup is no longer there, so nothing was changed. Choose another."


class DownloadForm(forms.Form):
    # Tells a second tap on the button from a second visit to the page.
    submission = forms.SlugField(
        max_length=32, initial=lambda: secrets.token_hex(16), widget=forms.HiddenInput
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label=f"Backup file, up to {LARGEST // MEGABYTE} MB",
        allow_empty_file=True,
        error_messages={"required": "Choose a backup file first."},
        widget=forms.FileInput({"required": ""}),
    )

    def open(self) -> IO[bytes]:
        file: IO[bytes] = self.cleaned_data["file"]
        return file


class CopyForm(forms.Form):
    """Names one of the automatic backups."""

    copy = forms.CharField(widget=forms.HiddenInput, error_messages={"required": _GONE})

    def clean_copy(self) -> folder.Copy:
        for copy in folder.copies():
            if copy.path.name == self.cleaned_data["copy"]:
                return copy
        raise forms.ValidationError(_GONE)

    def open(self) -> IO[bytes]:
        copy: folder.Copy = self.cleaned_data["copy"]
        with suppress(OSError):
            return copy.path.open("rb")
        raise BackupError(_GONE)
