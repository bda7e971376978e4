import pytest

from tests.registry import toy
from tests.registry.toy import TASK
from verification.audit.models import TrailEntry
from verification.engine.learning.files import write_model
from verification.registry import active, comparisons, promotion, versions
from verification.registry.versions import RegistryError


def benchmark(records):
    tools = active.active_tools()
    return comparisons.Benchmark(toy.ToyTask(), tools.models[TASK], records, tools, lambda *_: None)


def compared(model, records):
    version = versions.store(write_model(model), "trained", None)
    result = benchmark(records).against_model(model)
    comparisons.keep(result, version.pk, active.active_versions()[TASK], [], None)
    return version, result


def test_a_better_model_needs_no_reason(ship):
    sport = toy.trained(toy.records(toy.SPORT, 200))
    version, result = compared(sport, toy.records(toy.SPORT, 60, seed=1))
    gain = result.figures["macro_f1"].gain
    assert result.outcome == "better"
    assert 0 < gain.low < gain.value < gain.high
    assert gain.value == pytest.approx((result.fixed - result.new_mistakes) / 60, abs=1e-3)
    assert promotion.promote(version, None).version == version


def test_a_tie_on_these_records_calls_for_a_reason(ship, base):
    version, result = compared(base.with_settings(variant=1), toy.records(toy.SPORT, 60, seed=1))
    assert result.is_a_tie
    with pytest.raises(RegistryError, match="may differ"):
        promotion.promote(version, None)


def test_one_worse_result_calls_for_a_reason_whatever_the_others(ship, admin):
    sport = toy.trained(toy.records(toy.SPORT, 100))
    compared(sport, toy.records(toy.BUDGET, 60, seed=1))
    version, _ = compared(sport, toy.records(toy.SPORT, 60, seed=1))
    with pytest.raises(RegistryError, match="scored lower"):
        promotion.promote(version, admin, "  ")
    promotion.promote(version, admin, "We only cover sport.")
    entry = TrailEntry.objects.get(action="model.promoted")
    assert (entry.actor, entry.facts["outcome"]) == (admin, "worse")
    assert entry.details == {"reason": "We only cover sport."}


def test_a_win_on_one_subject_does_not_excuse_knowing_far_less(ship):
    narrow = [r.model_copy(update={"lang": "es"}) for r in toy.records(toy.SPORT, 40)]
    version, result = compared(toy.trained(narrow), toy.records(toy.SPORT, 60, seed=1))
    assert result.outcome == "better"
    with pytest.raises(RegistryError, match=r"languages: en\. It learnt from far fewer"):
        promotion.promote(version, None)


def test_a_comparison_with_an_earlier_active_model_no_longer_counts(candidate):
    version, _ = compared(toy.trained(toy.records(toy.SPORT, 100)), toy.records(toy.SPORT, 60, 1))
    promotion.promote(candidate, None, "ours")
    with pytest.raises(RegistryError, match="not measured"):
        promotion.promote(version, None)


def test_what_either_model_was_trained_on_is_left_out(ship):
    sport = toy.records(toy.SPORT, 100)
    shouted = [r.model_copy(update={"text": r.text.upper(), "id": "x"}) for r in sport[:20]]
    seen = shouted + toy.records(toy.BUDGET, 30)
    model = toy.trained(sport)
    result = benchmark(seen + toy.records(toy.SPORT, 5, seed=1)).against_model(model)
    assert (result.records, result.left_out, result.outcome) == (5, 50, "unmeasured")
    with pytest.raises(RegistryError, match="trained on all"):
        benchmark(seen).against_model(model)


def test_rolling_back_walks_back_through_the_history(base, candidate):
    third = versions.store(write_model(base.with_settings(variant=2)), "trained", None)
    promotion.promote(candidate, None, "second")
    promotion.promote(third, None, "third")
    assert promotion.roll_back(TASK, None).version == candidate
    assert promotion.roll_back(TASK, None).version_id == base.id
    with pytest.raises(RegistryError, match="no earlier model"):
        promotion.roll_back(TASK, None)


def test_a_second_click_does_not_roll_back_twice(base, candidate):
    third = versions.store(write_model(base.with_settings(variant=2)), "trained", None)
    promotion.promote(candidate, None, "second")
    shown = promotion.promote(third, None, "third")
    promotion.roll_back(TASK, None, shown.pk)
    with pytest.raises(RegistryError, match="just changed"):
        promotion.roll_back(TASK, None, shown.pk)
    assert active.active_versions() == {TASK: candidate.pk}
