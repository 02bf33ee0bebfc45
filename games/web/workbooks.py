"""Rows as an .xlsx workbook, in which text stays text, and numbers and dates keep their kind."""

import io
import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 40
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def workbook(rows: Iterable[Iterable[object]]) -> bytes:
    """The first row is the header."""
    # Importing openpyxl would add a fifth of a second to every start-up.
    from openpyxl import Workbook  # type: ignore[import-untyped]
    from openpyxl.cell import WriteOnlyCell  # type: ignore[import-untyped]
    from openpyxl.styles import Font  # type: ignore[import-untyped]
    from openpyxl.utils import get_column_letter  # type: ignore[import-untyped]

    book, listed = Workbook(write_only=True), [list(row) for row in rows]
    sheet = book.create_sheet("Table Marshal")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip_longest(*listed, fillvalue=""), 1):
        width = min(max(len(str(value)) for value in column) + 3, WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
        text.data_type = "s"  # Or a name that begins with = would be stored as a formula.
        return text

    header = [cell(value) for value in listed[0]]
    for head in header:
        head.font = Font(bold=True)
    sheet.append(header)
    for row in listed[1:]:
        sheet.append([cell(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
