"""Names for the array types that pass between layers."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


def plain(values: Floats) -> Floats:
    """As the kernels were compiled for. A read-only or strided array would have them compiled all over again."""
    return np.require(values, np.float64, ("C_CONTIGUOUS", "WRITEABLE"))
