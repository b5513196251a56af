import numpy as np
from numpy.typing import NDArray

def propagate(steps: NDArray[np.float64], states: NDArray[np.float64]) -> None: ...
def grow_spans(
    joint: NDArray[np.float64], offset: int, growing: list[tuple[int, int, float]]
) -> list[tuple[int, int, int, float]]: ...
