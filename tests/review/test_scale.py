import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.audit.models import TrailEntry
from verification.review.models import Review, Scale


def test_a_new_scale_leaves_signed_ratings_alone(signed, admin, client_of):
    typed = {"ranked": " صحيح \r\n\r\nزائف\r\n", "unranked": "ساخر"}
    assert client_of(admin).post("/review/scale/", typed).status_code == 302
    ratings = Scale.current().ratings
    assert {label: r.value for label, r in ratings.items()} == {"صحيح": 2, "زائف": 1, "ساخر": None}
    assert TrailEntry.objects.last().action == "scale.changed"
    rating = Review.of(signed).main.rating
    assert (rating.label, rating.value, rating.best) == ("False", 1, 5)


@pytest.mark.parametrize("ranked", ["", "True", "True\ntrue", "True\n" + "x" * 61])
def test_an_unusable_scale_is_refused(admin, client_of, ranked):
    assert client_of(admin).post("/review/scale/", {"ranked": ranked}).context["form"].errors
    assert not Scale.objects.exists()


@given(st.integers(2, 30))
def test_a_scale_leans_as_far_each_way(size):
    ratings = Scale(ranked=[str(n) for n in range(size)], unranked=[]).ratings.values()
    half = size // 2
    expected = ["supported"] * half + [None] * (size % 2) + ["refuted"] * half
    assert [rating.leaning for rating in ratings] == expected
