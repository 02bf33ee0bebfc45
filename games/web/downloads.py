"""Files to download, and CSV in which a name stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from games.web import workbooks
from rosters.importers.cells import guarded


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Strings are guarded against being run as formulas; numbers stay numbers."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def download(name: str, extension: str, content: str | bytes, content_type: str) -> HttpResponse:
    """`name` may be anything that a person typed."""
    stem = re.sub(r"[^\w]+", "-", name).strip("-")[:80] or "download"
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.{extension}")
    return HttpResponse(
        content,
        content_type=f"{content_type}; charset=utf-8" if isinstance(content, str) else content_type,
        headers={"Content-Disposition": disposition},
    )


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    # Without a byte-order mark Excel reads the file in the machine's own code page.
    return download(name, "csv", "\ufeff" + csv_text(rows), "text/csv")


def xlsx_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """The same rows as a CSV's, for a spreadsheet that expects semicolons or decimal commas."""
    return download(name, "xlsx", workbooks.workbook(rows), workbooks.CONTENT_TYPE)
