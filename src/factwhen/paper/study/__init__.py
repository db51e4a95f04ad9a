"""The analyses of Jiang & de Marneffe (2021), on any model. `run.py` has the whole study in order."""
