"""Short names for kinds of array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Array = NDArray[np.floating[Any]]  # in single or double precision
type Ints = NDArray[np.intp]
type Mask = NDArray[np.bool_]
