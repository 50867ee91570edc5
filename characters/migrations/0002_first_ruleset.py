from django.db import migrations, models


def from_first_stories(apps, schema_editor):
    alias = schema_editor.connection.alias
    played = apps.get_model("characters", "Character").objects.using(alias).exclude(first_sheet="")
    parts = apps.get_model("campaigns", "Participant").objects.using(alias).exclude(sheet="")
    for character in played.select_related("campaign").iterator():
        own = parts.filter(character=character, sheet=character.first_sheet)
        first = own.order_by("story__started_at").values_list("story__ruleset", flat=True).first()
        played.filter(pk=character.pk).update(first_ruleset=first or character.campaign.ruleset)


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial"), ("campaigns", "0002_initial")]

    operations = [
        migrations.AddField(
            model_name="character", name="first_ruleset", field=models.JSONField(default=dict)
        ),
        migrations.RunPython(from_first_stories, migrations.RunPython.noop),
    ]
