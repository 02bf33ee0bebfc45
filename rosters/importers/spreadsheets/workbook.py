"""xlsx files: each sheet's cells, as text for the other readers."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from rosters.importers.listing import (
    MAX_LINES,
    Unreadable,
    check_characters,
    check_lines,
)
from rosters.importers.spreadsheets.rows import MAX_COLUMNS
from rosters.importers.values import tidy

# Room for several sheets that are formatted a thousand rows down.
_MOST_TAGS = 200_000


def sheet_texts(data: bytes) -> dict[str, str]:
    """Each sheet that holds anything, by its title, as its cells would be if they were pasted."""
    texts = {}
    for title, rows in _sheets(data):
        if any(map(any, rows)):
            out = io.StringIO()
            csv.writer(out, "excel-tab").writerows(rows)
            texts[title] = out.getvalue()
    check_characters(sum(map(len, texts.values())))
    return texts


def _sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    sheets, lines = [], 0
    try:
        _check_tags(data)
        # Importing it takes longer than reading any other kind of list.
        from openpyxl import load_workbook  # type: ignore[import-untyped]

        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                if sheet.sheet_state != "visible":
                    continue
                # Some programs state a sheet's extent wrongly.
                sheet.reset_dimensions()
                cells = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                rows = [_row(values) for values in islice(cells, MAX_LINES + 1)]
                check_lines(lines := lines + len(rows))
                sheets.append((sheet.title, rows))
    except Unreadable:
        raise
    # openpyxl has no error of its own for a damaged workbook.
    except Exception as error:
        raise Unreadable("This workbook is damaged. Save it again, as .xlsx or CSV.") from error
    return sheets


def _check_tags(data: bytes) -> None:
    """Counting them is far quicker than parsing them."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = (archive.open(file).read(file.file_size) for file in archive.infolist())
    if sum(part.count(b"<") for part in parts) > _MOST_TAGS:
        raise Unreadable(
            "This workbook holds far more cells than an army list has. "
            "Copy the list's cells and paste them here."
        )


def _row(values: tuple[object, ...]) -> list[str]:
    """Without the empty cells that pad it out."""
    width = max((i + 1 for i, value in enumerate(values) if value is not None), default=0)
    return [_cell(value) for value in values[:width]]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(round(value, 2)).removesuffix(".0")
    return "" if value is None else tidy(str(value))
