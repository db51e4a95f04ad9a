"""Time expressions. The model finds one; this package computes its value.

text -> symbols (lexer, numerals) -> operations (grammar, parser, offsets, coherence)
operations -> value (resolution, periods, feasts, values, instants)
a document's spans (extents, proposals, pieces, lookalikes) -> their values (dating, date_order, direction, ordinals,
ranges, story)
"""
