from datetime import date

import pytest

from tests.drafts.invented import TODAY, read
from verification.engine.drafts.references import filled_in

ASKED, HOMES, RENTS = "How is it going?", "We built 400 homes last year.", "Rents fell by 3%."
FORMS = {
    "time first": f"[00:05] Host: {ASKED}\n[01:10] Ana Ruiz: {HOMES}\n[01:15] {RENTS}",
    "name first": f"Host (0:05): {ASKED}\nANA RUIZ (1:10): {HOMES}\nRUIZ (1:15): {RENTS}",
    "name above": f"Host  0:05\n{ASKED}\n\nAna Ruiz  1:10\n{HOMES}\n\nAna Ruiz  1:15\n{RENTS}",
    "captions": f"0:05\nHost: {ASKED}\n1:10\nAna Ruiz: We built 400\n1:12\nhomes last year.\n"
    f"1:15\n{RENTS}",
    "srt": f"1\r\n00:00:05,000 --> 00:00:07,000\r\nHost: {ASKED}\r\n\r\n"
    "2\r\n00:01:10,000 --> 00:01:12,000\r\nAna Ruiz: We built 400\r\n\r\n"
    "3\r\n00:01:12,000 --> 00:01:15,000\r\nhomes last year.\r\n\r\n"
    f"4\r\n00:01:15,000 --> 00:01:17,000\r\n{RENTS}\r\n",
    "webvtt": f"WEBVTT\n\n00:05.000 --> 00:07.000\n<v Host>{ASKED}\n\n"
    "01:10.000 --> 01:12.000\n<v Ana Ruiz>We built 400\n\n"
    "01:12.000 --> 01:15.000\n<v Ana Ruiz>homes last year.\n\n"
    f"01:15.000 --> 01:17.000\n<v Ana Ruiz>{RENTS}\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_statement_keeps_its_speaker_and_time(tools, form):
    found = read(FORMS[form], tools)
    assert found.offered == [HOMES, RENTS]
    assert found.said == [("Ana Ruiz", 70), ("Ana Ruiz", 75)]
    assert found.wordings[0] == "Ana Ruiz built 400 homes in 2024."


def test_an_arabic_transcript_has_its_own_digits(tools):
    text = "[٠٠:٠٥] المذيع: كيف الحال؟\n[٠١:١٠] ليلى حداد: بنينا 400 منزل العام الماضي."
    found = read(text, tools, "ar")
    assert found.said == [("ليلى حداد", 70)]
    assert found.wordings == ["ليلى حداد: بنينا 400 منزل عام 2024."]


def test_a_colon_in_an_article_makes_no_speaker(tools):
    text = f"Verrow: the facts\nThe point is this: {RENTS}\nPhoto: Ida Ames\nPrices rose 2%.\nEnd."
    assert read(text, tools).draft.outline.turns == ()


def test_a_heading_with_a_colon_is_no_speaker(tools):
    found = read(f"Morning Verrow: the mayor\n{FORMS['time first']}", tools)
    assert found.draft.title == "Morning Verrow: the mayor"


def test_he_is_not_guessed_once_someone_without_a_name_has_spoken(tools):
    text = "Tomas Berg opened the dam in 2019.\nThe auditor said it leaks.\nHe found 40 cracks."
    assert read(text, tools).wordings[-1] == "He found 40 cracks."


def test_a_speech_takes_its_speaker_from_the_form_and_its_year_from_its_head(tools):
    found = read(f"Budget speech\n3 May 2019\n{HOMES}", tools, claimant="Ana Ruiz")
    assert found.wordings[-1] == "Ana Ruiz built 400 homes in 2018."
    assert found.draft.day == date(2019, 5, 3)


def test_he_is_the_last_person_named_and_is_never_ticked_unseen(tools):
    text = "Mayor Tomas Berg opened the dam in 2019.\nBerg spoke for an hour.\nHe spent $4 million."
    found = read(text, tools)
    assert found.wordings[-1] == "Tomas Berg spent $4 million."
    assert "He spent $4 million." not in found.ticked


@pytest.mark.parametrize(
    ("between", "meant"),
    [
        ("Marchetti rejects the charge of waste.", "Helena Marchetti"),
        ("Harwick is full.", "Tomas Berg"),
        ("The police commissioner, Diane Foster, was less cheerful.", "She"),
        ("Professor Alan Whitcombe of the Institute was less cheerful.", "Alan Whitcombe"),
    ],
)
def test_she_does_not_rest_on_the_kind_that_the_tagger_gives_a_name(tools, between, meant):
    text = (
        "Helena Marchetti opened the University of Harwick.\nMayor Tomas Berg stayed away.\n"
        f"{between}\nShe spent $4 million."
    )
    assert read(text, tools).wordings[-1] == f"{meant} spent $4 million."


@pytest.mark.parametrize(
    ("language", "words", "wording"),
    [
        ("en", "We hired 6, and we've paid 4.", "Ana: We hired 6, and we've paid 4."),
        ("en", "We've cut our debt since last year.", "Ana has cut our debt since 2024."),
        ("en", "And, um, we now hold 13 seats.", "Ana now holds 13 seats."),
        ("en", "But NATO paid, uh, 4%.", "NATO paid 4%."),
        ("en", "We found 13 errors.", "Ana found 13 errors."),
        ("en", "We cut 13 jobs.", "Ana cut 13 jobs."),
        ("en", "We will pay 4%.", "Ana will pay 4%."),
        ("en", "Our debt is $4 million.", "Ana: Our debt is $4 million."),
        ("ar", "لكن البلدية أنفقت العام الماضي 120 ألفا.", "البلدية أنفقت في عام 2024، 120 ألفا."),
        ("en", "Last year's deficit was 4%.", "2024's deficit was 4%."),
        ("en", "Last month the US paid 4%.", "In February 2025 the US paid 4%."),
        ("en", "It fell 4% in the last year.", "It fell 4% in the last year."),
        ("en", "“We paid 4% last year,” he said.", "“We paid 4% last year,” Berg said."),
        ("en", "It fell 4% (https://a.example/x).", "It fell 4%."),
        ("ar", "وأضاف أن الدين تراجع العام الماضي.", "أضاف Berg أن الدين تراجع عام 2024."),
        ("ar", "ويقول إن الدين تراجع.", "يقول Berg إن الدين تراجع."),
        ("ar", "فقد أغلقت البلدية 4 آبار.", "أغلقت البلدية 4 آبار."),
        ("ar", "فقد الحزب 4 مقاعد.", "فقد الحزب 4 مقاعد."),
        ("ar", "ويبلغ الدين 4 ملايين.", "يبلغ الدين 4 ملايين."),
        ("ar", "ولم يغلق أي متجر.", "لم يغلق أي متجر."),
        ("ar", "وصل 40 لاجئا.", "وصل 40 لاجئا."),
        ("ar", "ويلز خسرت 4 مرات.", "ويلز خسرت 4 مرات."),
        ("ar", "وسيلة النقل تكلف 4 دنانير.", "وسيلة النقل تكلف 4 دنانير."),
        ("ur", "ہم نے گزشتہ سال 400 گھر بنائے۔", "Ana نے 2024 میں 400 گھر بنائے۔"),
        ("ur", "انہوں نے کہا کہ قرض کم ہوا۔", "Berg نے کہا کہ قرض کم ہوا۔"),
        ("es", "Construimos 400 casas el año pasado.", "Ana: Construimos 400 casas en 2024."),
        ("es", "Añadió que la deuda bajó.", "Berg añadió que la deuda bajó."),
        ("el", "Πέρυσι χτίσαμε 400 σπίτια.", "Ana: το 2024 χτίσαμε 400 σπίτια."),
        ("el", "Πρόσθεσε ότι το χρέος έπεσε.", "Berg πρόσθεσε ότι το χρέος έπεσε."),
    ],
)
def test_references_are_filled_in(language, words, wording):
    assert filled_in(words, language, "Ana", "Berg", TODAY) == wording


def test_what_a_ministry_said_is_not_put_to_a_person_and_waits_for_a_name(tools):
    said = "قالت إن الدين بلغ 7 مليارات دينار."
    found = read(
        f"تحدث الباحث طارق منصور عن الأزمة. وأصدرت وزارة النقل بياناً. و{said}", tools, "ar"
    )
    assert found.wordings[-1] == said
    assert found.draft.lacks_person(found.draft.outline.statements[-1])
    assert f"و{said}" not in found.ticked


def test_what_is_not_known_stays():
    assert filled_in("He says we paid last year.", "en") == "He says we paid last year."


def test_an_arabic_it_is_not_taken_for_the_last_speaker(tools):
    tank = "بناء يتسع لأكثر من 400 متر مكعب."
    text = f"قال رئيس البلدية سامر الخطيب إن العمل انتهى. ويقع الخزان فوق التلة. وهو {tank}"
    assert read(text, tools, "ar").wordings[-1] == f"هو {tank}"
