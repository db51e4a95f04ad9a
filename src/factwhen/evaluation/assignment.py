"""The best one-to-one matching of a table's rows with its columns."""

import numpy as np

from factwhen.evaluation.intervals import Floats


def best_total(gains: Floats) -> float:
    """The largest sum of cells of which no two share a row or a column. No cell is negative.

    It is the Hungarian method: each row in turn joins the matching by the cheapest path that ends at a free column.
    """
    costs = -(gains if len(gains) <= gains.shape[1] else gains.T)
    height, width = costs.shape
    row_prices, prices = np.zeros(height), np.zeros(width + 1)
    # The column past the last is where each path starts.
    row_of = np.full(width + 1, -1)
    for row in range(height):
        column, row_of[width] = width, row
        slack, before = np.full(width, np.inf), np.zeros(width, dtype=int)
        reached = np.zeros(width + 1, dtype=bool)
        while row_of[column] >= 0:
            reached[column] = True
            reduced = costs[row_of[column]] - row_prices[row_of[column]] - prices[:width]
            is_cheaper = ~reached[:width] & (reduced < slack)
            slack[is_cheaper], before[is_cheaper] = reduced[is_cheaper], column
            column = int(np.where(reached[:width], np.inf, slack).argmin())
            step = slack[column]
            row_prices[row_of[reached]] += step
            prices[reached] -= step
            slack -= step
        while column != width:
            row_of[column], column = row_of[before[column]], int(before[column])
    columns = np.flatnonzero(row_of[:width] >= 0)
    return float(-costs[row_of[columns], columns].sum())
