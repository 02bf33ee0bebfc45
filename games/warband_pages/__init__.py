"""A warband's campaign sheet, and the steps that follow each of its games."""
