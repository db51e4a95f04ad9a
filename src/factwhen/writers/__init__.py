"""From results to files: one module a format. `registry.py` lists them, and the views too."""
