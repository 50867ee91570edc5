from heartbreaker.prepared import Prepared

from characters.models import Character
from heartbreaker import prepared
from heartbreaker.accounts.models import Receipt


@Prepared
def living(member: int):
    return Character.objects.filter(owner=member, status="alive")


@Prepared
def names(member: int):
    return Character.objects.filter(owner=member).values_list("name", "rewards")


def test_a_prepared_query_answers_for_each_id_as_the_queryset_would(gm, owner, storman, ysolde):
    found = living.first(ysolde.owner_id)
    assert (found, found.ratings, found.created_at) == (ysolde, ysolde.ratings, ysolde.created_at)
    assert (living.first(owner.pk), living.first(gm.pk)) == (storman, None)
    assert names.tuples(ysolde.owner_id) == [("Ysolde Marrow", 2)]


@Prepared
def named(name: str, member: int):
    return Character.objects.select_related("owner").filter(owner=member, name=name)


def test_arguments_keep_their_places_and_related_rows_come_too(storman, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert named.first(storman.name, storman.owner_id).owner.name == "Olive"


def test_what_no_database_could_hold_finds_nothing(storman):
    assert named.first("\x00", storman.owner_id) is named.first(storman.name, 2**70) is None


def test_a_prepared_write_stores_what_a_save_would(gm):
    receipt, twin = (Receipt(user=gm.user, key="k", headers={"a": "龍"}) for _ in range(2))
    assert [prepared.insert(each, unless_there=True) for each in (receipt, twin)] == [True, False]
    receipt.body, receipt.status = b"\x00", 204
    prepared.update(receipt, "body")
    stored = Receipt.objects.get()
    assert (stored, stored.created_at) == (receipt, receipt.created_at)
    assert (stored.headers, bytes(stored.body), stored.status) == ({"a": "龍"}, b"\x00", 0)
