"""Lists in rows and columns: CSV, pasted cells, Markdown and xlsx."""
