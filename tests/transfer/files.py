import json

from campaigns.transfer.commands import import_campaign
from campaigns.transfer.queries import export_campaign
from tests.factories import UserFactory


def exported(viewer):
    """As a program that downloaded it would have it."""
    return json.loads(json.dumps(export_campaign(viewer)))


def imported(document):
    upload = document if isinstance(document, bytes) else json.dumps(document).encode()
    return import_campaign(user=UserFactory(), upload=upload)


def undated(document):
    return {**document, "exported_at": None}
