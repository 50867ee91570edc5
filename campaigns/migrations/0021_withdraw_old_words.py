from typing import Any

from django.db import migrations

from campaigns.transfer.old_words import withdraw_old_words


def withdraw(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for campaign in apps.get_model("campaigns", "Campaign").objects.using(database):
        withdraw_old_words(apps, campaign.pk, database)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0020_authorship")]
    operations = [migrations.RunPython(withdraw, migrations.RunPython.noop)]
