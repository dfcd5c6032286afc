import pytest


@pytest.fixture(autouse=True)
def _always_in_scratch(in_scratch):
    return in_scratch
