from functools import partial

import pytest

from lmer_engine.library.own import scanning
from tests.cli.conftest import lmer  # noqa: F401
from tests.loopback_lrclib import lrclib  # noqa: F401


@pytest.fixture
def music(tmp_path):
    folder = tmp_path.resolve() / "music"
    folder.mkdir()
    return folder


@pytest.fixture
def add():
    return partial(scanning.add, jobs=1)
