"""What is fitted inside a fold. A change to any file here empties the study's cache."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
