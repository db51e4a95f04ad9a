"""From files to documents: one module a format. `inputs.py` chooses among them."""
