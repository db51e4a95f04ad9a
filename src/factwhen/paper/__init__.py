"""Jiang & de Marneffe (2021): its training regimes, on the common trainer, and its analyses."""
