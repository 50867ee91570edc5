import re

from django.db import migrations, models


def find_lines(apps, schema_editor):
    """A summary was the first line, perhaps cut short, and how many more there were."""
    events, deliveries = (
        apps.get_model("campaigns", name).objects.using(schema_editor.connection.alias)
        for name in ("Event", "Delivery")
    )
    for delivery in deliveries.select_related("webhook"):
        parts = re.fullmatch(r"(.*?)(?:…| \(and (\d{1,2}) more\))?", delivery.summary, re.DOTALL)
        log = events.filter(campaign=delivery.webhook.campaign_id, at__lte=delivery.at)
        lines = log.filter(text__startswith=parts[1]).order_by("seq")
        delivery.seq, delivery.more = lines.values_list("seq", flat=True).last(), int(parts[2] or 0)
        delivery.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0018_removed_passages")]

    operations = [
        migrations.AddField("delivery", "seq", models.PositiveBigIntegerField(null=True)),
        migrations.AddField("delivery", "more", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(find_lines, migrations.RunPython.noop),
    ]
