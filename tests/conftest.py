import pytest


@pytest.fixture
def in_scratch(tmp_path, monkeypatch):
    """Works in an empty folder, which has room beside it for what is outside the project."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder
