"""Time expressions. The model finds one; this package computes its value.

text -> symbols (lexer, numerals) -> operations (grammar, parser, offsets, coherence)
operations -> value (resolution, periods, feasts, values, instants)
a document's spans (extents, proposals, pieces, lookalikes) -> expressions (expressions, ordinals, ranges, zones,
layout, direction) -> their readings (candidates, story) -> one of them (features, chooser; dating, date_order)
a length and its event's anchor -> a date (from_events)
"""
