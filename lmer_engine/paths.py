"""Where the shipped models and the user's state live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent

# A wheel holds models/ inside the package; a checkout holds it alongside.
SHIPPED_MODELS = (
    _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
)


def data_dir() -> Path:
    """The folder for all state: ``LMER_DATA_DIR``, or else the platform's usual place."""
    return Path(os.environ.get("LMER_DATA_DIR") or user_data_path("lmer")).expanduser()
