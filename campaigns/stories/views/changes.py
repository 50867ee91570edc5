from typing import Any

from heartbreaker.web.forms import Form
from heartbreaker.web.posted import Posted


def posted_changes(posted: Posted, form: type[Form]) -> dict[str, Any]:
    """The valid fields that were sent and no longer say what their `was_` fields do."""
    return {
        name: value
        for name, value in posted.valid(form).items()
        if posted.has(name) and posted.edited(name) is not None
    }
