"""The training regimes of Jiang & de Marneffe (2021), section 4, run as a grid that keeps predictions and no model."""
