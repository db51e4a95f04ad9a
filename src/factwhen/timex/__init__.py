"""Time expressions. The model finds one; this package computes its value.

text -> symbols (lexer) -> operations (grammar, parser) -> value (resolution, periods, values, instants)
a document's spans (extents, coherence) -> their values (dating, direction, ranges, story)
"""
