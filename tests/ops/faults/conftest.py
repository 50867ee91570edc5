import os

import pytest

# `make faults` runs these tests in full, and `make test` briefly.
IN_FULL = os.environ.get("FAULTS") == "full"


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def database(request):
    return request.param
