import shutil

import pytest

from tests.cli.conftest import lmer  # noqa: F401
from tests.playlists.music import KINDS, encode


@pytest.fixture(scope="session")
def originals(tmp_path_factory, ferry):
    """One real file of each kind, by the kind's name."""
    if not (shutil.which("ffmpeg") and shutil.which("ffprobe")):
        pytest.skip("needs ffmpeg and ffprobe")
    folder = tmp_path_factory.mktemp("originals")
    encode(folder, ferry)
    return {kind: folder / kind for kind in KINDS}


@pytest.fixture
def music(tmp_path):
    (tmp_path / "music").mkdir()
    return tmp_path / "music"


@pytest.fixture
def _loaded_once(monkeypatch, engine):
    """Commands share the model's heavy parts, and nothing that depends on the data folder."""
    monkeypatch.setattr("lmer_engine.engine.Measurer", lambda *_: engine._measurer)
