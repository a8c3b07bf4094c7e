from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

TESTS = Path(__file__).parent


@pytest.fixture(autouse=True)
def _isolated_state(tmp_path, monkeypatch):
    monkeypatch.setenv("LMER_DATA_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("LMER_LRCLIB_URL", "")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


@pytest.fixture(scope="session")
def shared():
    """The research data, which is not in the repository."""
    folder = TESTS.parent.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared")
    return folder


@pytest.fixture(scope="session")
def ferry():
    """An original sad lyric with three verses and three choruses."""
    return (TESTS.parent / "examples" / "ferry.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def engine():
    from lmer_engine import Engine

    return Engine.load()
