import gc

import pytest

# The tests keep many compiled games alive, and the collector would otherwise walk them over and over.
gc.set_threshold(100_000, 10, 20)


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    """Works in an empty folder, which has room beside it for what is outside the project."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder
