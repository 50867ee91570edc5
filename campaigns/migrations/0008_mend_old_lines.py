from typing import Any

from django.db import migrations

from campaigns.core.old_lines import mend_old_lines


def mend(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for campaign in apps.get_model("campaigns", "Campaign").objects.using(database):
        mend_old_lines(apps, campaign.pk, database)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_lines_follow_secrets")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
