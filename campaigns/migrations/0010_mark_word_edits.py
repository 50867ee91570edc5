from typing import Any

from django.db import migrations

from campaigns.core.words import only_words

KINDS = ["character.edited", "character.corrected", "character.remembered"]


def mark(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("campaigns", "Event").objects.using(schema_editor.connection.alias)
    for event in events.filter(kind__in=KINDS).exclude(undo="nobody"):
        if only_words(event.changes):
            events.filter(pk=event.pk).update(undo="author")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_words_are_their_authors")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
