from contextlib import contextmanager
from random import Random

import pytest

from campaigns.computer.commands import drafting
from campaigns.heel.commands import storing
from campaigns.stories.queries import plots
from campaigns.table.commands import steps


@contextmanager
def seeded():
    """The server's dice, deals and plots fall the same way in every run."""
    chance = Random(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(steps, "d6", lambda: chance.randint(1, 6))
        patch.setattr(storing, "chance", chance)
        patch.setattr(drafting, "chance", chance)
        patch.setattr(plots, "seed_for", lambda story, frame: frame.text)
        yield
