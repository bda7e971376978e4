import pytest
from django.core.files.storage import default_storage

from tests.registry.toy import TASK, ToyTask
from verification.audit.models import TrailEntry
from verification.engine.learning.files import read_model, write_model
from verification.registry import active, promotion, versions
from verification.registry.versions import RegistryError


def another(model, **card):
    return read_model(write_model(model.with_settings(release=2).with_card(**card)))


def test_a_shipped_model_is_copied_in_once(ship, base, django_assert_num_queries):
    assert active.active_versions() == {TASK: base.id}
    assert default_storage.exists(versions.file_name(base.id))
    with django_assert_num_queries(2):
        active.active_versions()
    assert [entry.action for entry in TrailEntry.objects.all()] == ["model.shipped"]


def test_an_upgrade_replaces_a_shipped_model_and_keeps_the_old_one(ship, base):
    began_with = active.active_versions()
    ship(newer := another(base))
    assert active.active_versions() == {TASK: newer.id}
    versions.load.cache_clear()
    assert active.tools_for(began_with).models[TASK].id == base.id


def test_rolling_back_from_an_upgrade_lasts(ship, base):
    active.active_versions()
    ship(another(base))
    promotion.roll_back(TASK, None)
    assert active.active_versions() == {TASK: base.id}


def test_an_upgrade_leaves_the_desks_own_model(ship, base, candidate):
    promotion.promote(candidate, None, "ours")
    ship(another(base))
    assert active.active_versions() == {TASK: candidate.pk}


def test_an_own_model_gives_way_when_its_features_are_gone(ship, base, candidate):
    promotion.promote(candidate, None, "ours")
    ship(newer := another(base, feature_version=2))
    assert active.active_versions() == {TASK: newer.id}


def test_an_own_model_gives_way_when_its_encoders_have_changed(ship, base, monkeypatch):
    own = versions.store(write_model(another(base, encoders="earlier")), "trained", None)
    monkeypatch.setattr(ToyTask, "encoders", "earlier")
    promotion.promote(own, None, "ours")
    began_with = active.active_versions()
    assert began_with == active.runnable(began_with) == {TASK: own.pk}

    monkeypatch.setattr(ToyTask, "encoders", "later")
    ship(newer := another(base, encoders="later"))
    assert active.active_versions() == active.runnable(began_with) == {TASK: newer.id}


def test_a_promotion_reaches_the_next_check_but_not_a_running_one(base, candidate):
    running = active.active_tools()
    promotion.promote(candidate, None, "ours")
    assert running.models[TASK].id == base.id
    assert active.active_tools().models[TASK].id == candidate.pk
    assert active.active_tools().encoders is running.encoders


def test_a_model_whose_file_is_lost_is_not_promoted(base, candidate):
    default_storage.delete(versions.file_name(candidate.pk))
    with pytest.raises(RegistryError, match="missing or damaged"):
        promotion.promote(candidate, None, "ours")
    assert active.active_versions() == {TASK: base.id}
