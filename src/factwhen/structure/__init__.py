"""A text's structure, inferred from how it is laid out and marked up.

text -> what is no prose (nonprose, tags) -> lines -> quoted messages (messages) -> blocks (layout, inference)
blocks -> the words alone, and the way back to the text's offsets (markup, plain)
"""
