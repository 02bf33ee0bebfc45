"""Reading an id or a position out of a form or an address."""


def whole_number(text: str) -> int | None:
    """None for anything else, and for more digits than the database's integers hold."""
    return int(text) if text.isdecimal() and len(text) < 18 else None
