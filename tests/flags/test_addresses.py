import pytest

from verification.flags.forms import TextForm

TEXT = "The ferry will run twice a day. See https://ferry.example/times for the full timetable."


@pytest.mark.parametrize(
    "known",
    [
        "https://paper.example/one\nhttps://paper.example/two",
        "- https://paper.example/one,\n- <https://paper.example/two>",
        f"{TEXT}\n---\nEarlier: https://paper.example/one https://paper.example/two",
    ],
)
def test_a_list_of_urls_is_not_taken_for_an_authors_writing(known):
    assert "These are URLs" in TextForm({"text": TEXT, "known": known}).errors["known"][0]


def test_a_text_may_hold_a_url():
    assert TextForm({"text": TEXT, "known": TEXT}).is_valid()
