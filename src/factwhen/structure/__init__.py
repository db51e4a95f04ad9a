"""A text's structure, inferred from how it is laid out and marked up.

text -> what is no prose (nonprose, tags) -> lines -> quoted messages (messages) -> blocks (shapes, wrapping, layout)
a document's blocks (inference) -> its words alone, and the way back to its offsets (markup, plain) -> datelines
"""
