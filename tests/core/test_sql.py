from django.apps import apps

from characters.models import Character
from heartbreaker import sql


def plain(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [
        (type(value), bytes(value) if isinstance(value, memoryview) else value) for value in values
    ]


def test_every_model_reads_as_the_orm_reads_it(world):
    """A new kind of field, such as a decimal, may need a reader of its own."""
    rows = [row for model in apps.get_models() if (row := model._base_manager.last())]
    assert len(rows) > 25
    for row in rows:
        assert plain(sql.first(type(row), f"{row._meta.pk.column} = %s", row.pk)) == plain(row)


def test_what_is_not_there_or_could_not_be_is_none(world):
    assert sql.first(Character, "id = %s", 0) is sql.first(Character, "id = %s", 2**70) is None
