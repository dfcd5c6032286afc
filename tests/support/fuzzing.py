from hypothesis import HealthCheck, settings

from support.settings import SOAK


def runs(examples):
    """A short run that is the same every time. With SCN_SOAK=1, a long one that is new every time."""
    return settings(
        max_examples=examples * (30 if SOAK else 1),
        derandomize=not SOAK,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
