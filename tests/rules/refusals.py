"""A refusal as plain values, so that a test can compare the whole of it."""

import pytest

from heartbreaker.rules.errors import Problem


def problem(act, *args, **kwargs):
    with pytest.raises(Problem) as caught:
        act(*args, **kwargs)
    found = caught.value
    return found.status, found.code, found.detail, found.rule, found.field
