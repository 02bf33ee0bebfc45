"""Lists as lines of text: what builders export, and what players type.

`lines` judges each line alone, and `layout` judges it again by the list's habits. `reader` then
walks down the list, asking `export_rules` and then `typed_rules` which lines make up each unit.
`descriptions` turns those lines into units.
"""
