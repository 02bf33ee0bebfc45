"""The text of a PDF, for the same readers as a paste."""

import io
import logging

from rosters.importers.listing import Unreadable, check_characters

MOST_PAGES = 40

# It logs every flaw that it works around, which tells a referee nothing.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def pdf_text(data: bytes) -> str:
    # Importing it takes longer than reading any other kind of list.
    from pypdf import PdfReader

    text = ""
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > MOST_PAGES:
            raise Unreadable(f"This PDF has more than {MOST_PAGES} pages. Send only the army list.")
        for page in pages:
            if page.get_contents() is not None:
                text += page.extract_text(extraction_mode="layout") + "\n"
            check_characters(len(text))
    except Unreadable:
        raise
    # A damaged PDF can fail with errors of any type.
    except Exception as error:
        raise Unreadable(
            "This is a PDF that is cut off, damaged or locked. Save it again, or paste its text."
        ) from error
    if not text.strip():
        raise Unreadable("This PDF holds only pictures, with no text to read. Type the list in.")
    return text
