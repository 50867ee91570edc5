"""Copies every row from one database to another that has had the same migrations."""

from itertools import islice

from django.apps.registry import Apps
from django.db import connections, transaction
from django.db.models import AutoField, Model

BATCH = 200  # A row may hold a portrait.
NEXT_ID = "SELECT setval(pg_get_serial_sequence(%s, 'id'), coalesce(max(id), 0) + 1, false)"


def replace_all(apps: Apps, *, source: str, target: str) -> None:
    """All or nothing. Foreign keys are checked at the commit, so the order does not matter."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [f'"{model._meta.db_table}"' for model in models]
    postgres = connections[target].vendor == "postgresql"
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        if postgres:
            cursor.execute(f"TRUNCATE {', '.join(tables)}")
        for model, table in zip(models, tables, strict=True):
            if not postgres:
                cursor.execute(f"DELETE FROM {table}")
            _copy(model, source, target)
            if postgres and isinstance(model._meta.pk, AutoField):
                cursor.execute(f"{NEXT_ID} FROM {table}", [table])


def _copy(model: type[Model], source: str, target: str) -> None:
    """By plain INSERT, since saving a model would stamp its automatic dates afresh."""
    connection = connections[target]
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
