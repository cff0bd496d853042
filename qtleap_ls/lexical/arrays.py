"""Types of array, and SciPy's sparse arrays, which are imported only once they are needed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.errors import needs_extra

Doubles = NDArray[np.float64]
Matrix = Any  # a sparse array


def sparse() -> Any:
    with needs_extra("analysis"):
        from scipy import sparse
    return sparse
