from hypothesis import given
from hypothesis import strategies as st

from tests.evidence.conftest import REPORTS, pages
from verification.engine.evidence.desk_input import DeskInput, PassageCorrection
from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance


def test_a_corrected_stance_turns_the_verdict(decide):
    correction = PassageCorrection(1, 0, len(REPORTS[0]), stance=Stance.REFUTES)
    decided = decide(pages(REPORTS[0]), passages=(correction,))
    assert (decided.verdict.label, decided.verdict.by_correction) == ("refuted", True)
    assert decided.verdict.track_record is None
    assert decided.pages[0].passages[0].stance == "refutes"


def test_a_passage_the_model_passed_over_can_be_given_a_stance(decide):
    text = "Boats are running from the quay again, and the old hall is full of travellers."
    correction = PassageCorrection(1, 0, len(text), stance=Stance.SUPPORTS)
    assert decide(pages(text), passages=(correction,)).verdict.label == "supported"


def test_what_is_struck_out_no_longer_counts(decide):
    struck = PassageCorrection(1, 0, len(REPORTS[0]), label=PassageLabel.NOT_USEFUL)
    for desk_input in (
        {"passages": (struck,)},
        {"excluded": frozenset({1})},
        {"page_labels": {1: PageLabel.NOT_RELEVANT}},
    ):
        verdict = decide(pages(*REPORTS), **desk_input).verdict
        assert [origin.quote_page for origin in verdict.origins] == [2]


def test_a_corrected_label_stands_and_moves_the_page(decide):
    found = pages(*REPORTS, "Rain is expected on Friday.")
    decided = decide(found, page_labels={3: PageLabel.VERY_USEFUL, 1: PageLabel.NOT_RELEVANT})
    assert [(p.search_rank, p.label) for p in decided.pages] == [
        (3, "very_useful"),
        (2, "very_useful"),
        (1, "not_relevant"),
    ]


SPANS = st.sampled_from([(0, 10), (5, 20), (30, 40)])
CHANGES = st.one_of(
    st.sampled_from(PageLabel),
    st.builds(
        lambda span, to: PassageCorrection(1, *span, stance=to), SPANS, st.sampled_from(Stance)
    ),
    st.builds(
        lambda span, to: PassageCorrection(1, *span, to), SPANS, st.sampled_from(PassageLabel)
    ),
)


@given(st.lists(CHANGES, min_size=1))
def test_the_newest_correction_holds_and_none_contradicts_another(changes):
    desk = DeskInput()
    for change in changes:
        is_label = isinstance(change, PageLabel)
        desk = desk.with_page_label(1, change) if is_label else desk.with_passage(change)
    if is_label:
        assert desk.page_labels[1] == change
    else:
        newest = desk.passages[-1]
        assert (change.stance or change.label) in (newest.stance, newest.label)
    for sided in (passage for passage in desk.passages if passage.takes_a_side):
        assert sided.label != PassageLabel.NOT_USEFUL
        assert desk.page_labels.get(1) not in (PageLabel.NOT_USEFUL, PageLabel.NOT_RELEVANT)
