"""Writes `docs/schemas/` from the formats of the exports."""

import json
import os

import django

from tests.servers import ROOT

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from campaigns.transfer.formats import CAMPAIGN, CHARACTER
    from campaigns.transfer.schema import schema_of

    for format in (CAMPAIGN, CHARACTER):
        text = json.dumps(schema_of(format), indent=1)
        (ROOT / f"docs/schemas/{format.root.key}.json").write_text(f"{text}\n", encoding="utf-8")
