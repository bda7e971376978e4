"""Choose the providers, keep their keys, and test them."""

import re
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import PROVIDER_NAMES, Desk, User
from verification.accounts.outside_providers import provider_settings
from verification.audit.trail import record
from verification.checks.display.labels import PROVIDERS
from verification.engine.retrieval.providers import ProviderSettings, build_provider
from verification.engine.retrieval.providers.google_factcheck import GoogleFactCheck
from verification.engine.retrieval.results import Query, SearchStatus
from verification.library.search import LibraryProvider

# Something that every provider knows, and that tells nobody what the desk is working on.
TEST_QUERY = Query("moon landing", "en")
WORKED = (SearchStatus.OK, SearchStatus.EMPTY)
NEEDS = {"searxng": "searxng_url", GoogleFactCheck.name: "google_key"}  # the field that sets it up
HIDDEN = "***"
_LOGIN = re.compile(r"(?P<user>\w+://[^/:]*):(?P<password>[^/]*)@(?P<server>[^/]*)")


@dataclass(frozen=True)
class Trial:
    status: SearchStatus
    found: int
    detail: str


def try_provider(name: str, configured: ProviderSettings | None = None) -> Trial:
    """With the saved settings, unless others are given."""
    configured = configured or provider_settings()
    if name == GoogleFactCheck.name:
        google = GoogleFactCheck(configured.google_factcheck_key, configured.contact)
        lookup = google.look_up(TEST_QUERY.text)
        return Trial(lookup.status, len(lookup.checks), lookup.detail)
    is_library = name == LibraryProvider.name
    provider = LibraryProvider() if is_library else build_provider(name, configured)
    search = provider.search(TEST_QUERY)
    return Trial(search.status, len(search.hits), search.detail)


class ProvidersForm(forms.Form):
    providers = forms.MultipleChoiceField(
        label=_("Providers in use"),
        help_text=_("Every provider but the library is sent the words of a claim."),
        choices=[(name, PROVIDERS[name]) for name in PROVIDER_NAMES],
        widget=forms.CheckboxSelectMultiple,
    )
    # Not a URLField, which refuses the bare host names that containers have.
    searxng_url = forms.CharField(
        label=_("SearXNG address"),
        required=False,
        max_length=200,
        validators=[
            RegexValidator(
                r"(?i)^https?://[^\s/?#]+[^\s?#]*$",
                _("Enter an address that starts with http:// or https://, with no “?”."),
            )
        ],
        widget=forms.TextInput({"dir": "ltr"}),
    )
    google_key = forms.CharField(
        label=_("Google Fact Check key"),
        required=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    forget_key = forms.BooleanField(label=_("Remove the key"), required=False)

    def __init__(self, data: Any = None) -> None:
        self.desk = desk = Desk.current()
        initial = {"providers": desk.provider_names, "searxng_url": _masked(desk.searxng_address)}
        super().__init__(data, initial=initial)
        for field, name in (("providers", "PROVIDERS"), ("searxng_url", "SEARXNG_URL")):
            if getattr(settings, name):
                self.fields[field].disabled = True
                self.fields[field].help_text = _("Set by %(name)s, where the desk is started.") % {
                    "name": f"FACTCHECK_{name}"
                }
        if desk.google_key:
            self.fields["google_key"].help_text = _("A key is set. Leave this empty to keep it.")
        else:
            del self.fields["forget_key"]

    def clean_searxng_url(self) -> str:
        """The stored password stays with the server that it was given for."""
        typed: str = self.cleaned_data["searxng_url"]
        given, stored = _LOGIN.match(typed), _LOGIN.match(self.desk.searxng_address)
        if not given or given["password"] != HIDDEN:
            return typed
        if not stored or given[0] != _masked(stored[0]):
            raise forms.ValidationError(_("For another server or user, type the password again."))
        return stored[0] + typed[given.end() :]

    def clean(self) -> None:
        given = self.cleaned_data
        kept = "" if given.get("forget_key") else self.desk.google_key
        given["google_key"] = given.get("google_key") or kept
        chosen = () if self.fields["providers"].disabled else given.get("providers", ())
        for name, field in NEEDS.items():
            if name in chosen and given.get(field) == "":
                self.add_error(field, _("This provider is ticked, so it needs this."))

    @property
    def testable(self) -> list[str]:
        """Where the admin chooses, a provider can be tried before it is ticked."""
        return self.desk.provider_names if self.fields["providers"].disabled else [*PROVIDER_NAMES]

    def typed_settings(self) -> ProviderSettings:
        """Call it after validation. A value that was refused is left empty."""
        return replace(
            provider_settings(),
            searxng_url=self.cleaned_data.get("searxng_url", ""),
            google_factcheck_key=self.cleaned_data.get("google_key", ""),
        )

    @transaction.atomic
    def save(self, actor: User | None) -> None:
        desk, changed = Desk.current(), []
        for name in ("providers", "searxng_url", "google_key"):
            if not self.fields[name].disabled and getattr(desk, name) != self.cleaned_data[name]:
                setattr(desk, name, self.cleaned_data[name])
                changed.append(name)
        if changed:
            desk.save()
            # Names only: an address can hold a password too.
            facts = {"changed": changed, "providers": desk.provider_names}
            record("providers.changed", actor=actor, facts=facts)


def _masked(address: str) -> str:
    return _LOGIN.sub(rf"\g<user>:{HIDDEN}@\g<server>", address, count=1)
