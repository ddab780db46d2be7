"""Rows of numbers as sparse counts, for the models that weigh each word."""

import numpy as np
from scipy import sparse


def tally(numbers: np.ndarray, size: int) -> sparse.csr_array:
    """How often each row holds each number below `size`. Zero is padding, and is not counted."""
    starts = np.arange(0, numbers.size + 1, numbers.shape[1])
    present = (numbers.ravel() > 0).astype(np.float32)
    return sparse.csr_array((present, numbers.flatten(), starts), (len(numbers), size))
