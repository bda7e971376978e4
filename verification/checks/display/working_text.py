"""How an exact check reached its answer, as a sentence."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from verification.engine.exact.findings import Kind, Working

_SENTENCES = {
    Kind.SAID_BY: gettext_lazy("These words appear here, said by {first}."),
    Kind.SAID_BY_ANOTHER: gettext_lazy("These words appear here, but said by {first}."),
    Kind.OTHER_WORDS: gettext_lazy("The words here are different: “{first}”."),
    Kind.DOUBTED: gettext_lazy("These words appear here, but the page doubts them: “{first}”."),
    Kind.CELL: gettext_lazy("Row {first}, column {second}: {last}."),
    Kind.SHARE: gettext_lazy("{first} of {second} is {result}%."),
    Kind.SUM: gettext_lazy("{added} makes {result}."),
    Kind.DIFFERENCE: gettext_lazy("{first} is {result} more than {second}."),
    Kind.MULTIPLE: gettext_lazy("{first} is {result} times {second}."),
    Kind.CHANGE: gettext_lazy("From {first} to {second} is a change of {result}%."),
    Kind.ORDER: gettext_lazy("{first} is before {second}."),
}


def describe(working: Working, page_text: str, claim_text: str = "") -> str:
    """Plain text, not HTML. It is empty once the page's words have been erased.

    With the text of the claim that was checked, it can also name the wrong speaker.
    """
    operands = [" ".join(page_text[start:end].split()) for start, end in working.operands]
    if not all(operands):
        return ""
    sentence, result = str(_SENTENCES[working.kind]), working.result or 0
    claimed = claim_text[slice(*working.claimed)] if working.claimed else ""
    if working.kind == Kind.SAID_BY_ANOTHER and claimed:
        sentence = _("These words appear here, said by {first}, not {claimed}.")
    if working.kind == Kind.CELL and len(operands) == 2:
        sentence = _("Row {first}: {last}.")
    if working.kind == Kind.ORDER and result:
        sentence = ngettext(
            "{first} is {result} day before {second}.",
            "{first} is {result} days before {second}.",
            round(result),
        )
    return sentence.format(
        first=operands[0],
        second=operands[:2][-1],
        last=operands[-1],
        added=" + ".join(operands),
        claimed=claimed,
        result=_number(result),
    )


def _number(value: float) -> str:
    places = 1 if abs(value) >= 10 else 2
    needed = len(f"{value:.{places}f}".rstrip("0").partition(".")[2])
    return number_format(round(value, needed), needed, force_grouping=True)
