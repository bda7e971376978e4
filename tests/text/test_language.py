import pytest

from verification.engine.text.language import detect_language


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        ("en", "Angela Merkel visited Kiev."),
        ("en", "ANGELA MERKEL VISITED KIEV"),
        ("en", "Kaisa Tammsaar met Olaf Brandt in Tallinn"),
        ("en", "Íñigo Valdés resigned."),
        ("en", "Los Olivos banned plastic bags"),
        ("es", "Olaf Brandt visitó Kiev."),
        ("es", "Taylor Wood actúa en Wembley"),
        ("de", "Olaf Brandt besuchte Kiew."),
        ("de", "Die Erde ist flach."),
        ("fr", "Paris interdit les voitures"),
        ("it", "Olaf Brandt ha visitato Kiev."),
        ("fa", "فیلدی تغییر نیافته است."),
    ],
)
def test_the_names_in_a_short_claim_do_not_decide_its_language(language, claim):
    assert detect_language(claim) == language
