"""Each module here has `RULES` for some URLs.

One whose URLs are about a new kind of thing also has `furnish(subjects)`, which makes one and gives
what fills their blanks, as `tests.games.addresses.furnished` does.
"""
