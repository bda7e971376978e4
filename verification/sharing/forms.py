from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import User
from verification.checks.models import Check
from verification.sharing.shares import NEWSROOM

EVERYONE = "*"  # no user name can hold it


class ShareForm(forms.Form):
    who = forms.ChoiceField(label=_("Share with"))
    right = forms.ChoiceField(
        label=_("They may"),
        choices=[("read", _("Read it")), ("edit", _("Work on it with me"))],
        initial="read",
        widget=forms.RadioSelect,
    )

    def __init__(self, check: Check, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="share-%s")
        authors = filter(None, (check.author_id, check.first_author_id))
        colleagues = User.objects.filter(is_active=True).exclude(pk__in=list(authors))
        self._named = {user.username: user for user in colleagues}
        cast(forms.ChoiceField, self.fields["who"]).choices = [
            ("", _("Choose…")),
            (EVERYONE, _("The whole newsroom")),
            *((name, name) for name in self._named),
        ]

    @property
    def rights(self) -> dict[User | None, bool]:
        colleague = self._named.get(self.cleaned_data["who"], NEWSROOM)
        return {colleague: self.cleaned_data["right"] == "edit"}
