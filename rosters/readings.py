"""What a preview knows of how its list was read, which is enough to read it again."""

from decimal import Decimal

import msgspec

from rosters.importers import Listing, code_pages, read
from rosters.importers.accounting import LAYOUT
from rosters.importers.listing import Banks, ColumnChoice
from rosters.importers.source import Mark, SourceLine

# The reading is posted back with the form, so it must stay well inside a request's size.
_MOST_BYTES = 1_500_000
_MOST_NOTES = 500


class Reading(msgspec.Struct, omit_defaults=True):
    """It travels with the form, so nothing is kept on the server."""

    source: str
    stated: Decimal | None = None
    notes: list[str] = []
    banks: Banks = {}
    lines: list[SourceLine] = []
    taken_from: str = ""
    system_assumed: bool = False
    column_choice: ColumnChoice | None = None
    # What to read again: the file's bytes if it is in a code page, else the text.
    text: str = ""
    encoded: bytes = b""
    code_page: str = ""
    # What the person has said so far.
    picked_columns: dict[str, int] = {}
    overrules: dict[str, Mark] = {}

    def __post_init__(self) -> None:
        if self.stated is not None and not (
            self.stated.is_finite() and abs(self.stated.adjusted()) < 30
        ):
            raise ValueError("No list states such a total.")
        if self.code_page and self.code_page not in code_pages.CODE_PAGES:
            raise ValueError("No such code page is offered.")

    @property
    def shown_lines(self) -> list[SourceLine]:
        return [line for line in self.lines if line.number]

    @property
    def unused_parts(self) -> list[str]:
        """Of JSON or XML, whose lines mean nothing."""
        return [line.text for line in self.lines if not line.number]

    @property
    def doubtful_lines(self) -> list[SourceLine]:
        return [line for line in self.shown_lines if line.flags or line.unread]

    def can_overrule(self, line: SourceLine) -> bool:
        return line.reading != LAYOUT

    @property
    def code_page_choices(self) -> list[tuple[str, str, str]]:
        """Each code page, its title, and how it would spell some of the list's words."""
        samples = code_pages.samples(self.encoded)
        return [(name, title, samples[name]) for name, title in code_pages.CODE_PAGES.items()]

    def read_again(self, system: str) -> Listing:
        listing = read(
            self.encoded or self.text,
            system=system,
            columns=self.picked_columns or None,
            overrules=self.overrules,
            code_page=self.code_page,
        )
        listing.taken_from = self.taken_from
        return listing


def reading_of(listing: Listing, before: Reading | None = None) -> Reading:
    """`before` has the person's choices, if the list was read again by them."""
    reading = Reading(
        listing.source,
        listing.stated,
        listing.notes[:_MOST_NOTES],
        listing.banks,
        listing.lines,
        listing.taken_from,
        listing.system_assumed,
        listing.column_choice,
    )
    if listing.code_page and len(listing.encoded) <= _MOST_BYTES:
        reading.encoded, reading.code_page = listing.encoded, listing.code_page
    else:
        # A paste may hold half of a surrogate pair, which JSON cannot.
        reading.text = listing.text.encode(errors="replace").decode()
    if before:
        reading.picked_columns, reading.overrules = before.picked_columns, before.overrules
    return reading
