import pytest

from campaigns.table.commands import steps


@pytest.fixture
def lucky(monkeypatch):
    """The opposition rolls only ones."""
    monkeypatch.setattr(steps, "d6", lambda: 1)
