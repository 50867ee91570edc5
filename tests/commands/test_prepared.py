from characters.models import Character
from heartbreaker.prepared import Prepared


@Prepared
def living(member):
    return Character.objects.filter(owner=member, status="alive")


@Prepared
def names(member):
    return Character.objects.filter(owner=member).values_list("name", "rewards")


def test_a_prepared_query_answers_for_each_id_as_the_queryset_would(gm, owner, storman, ysolde):
    found = living.first(ysolde.owner_id)
    assert (found, found.ratings, found.created_at) == (ysolde, ysolde.ratings, ysolde.created_at)
    assert (living.first(owner.pk), living.first(gm.pk)) == (storman, None)
    assert names.tuples(ysolde.owner_id) == [("Ysolde Marrow", 2)]
