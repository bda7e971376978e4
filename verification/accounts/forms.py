from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.core.validators import EmailValidator, URLValidator
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import Desk, Role, Token, User

ANY_DIRECTION = {"dir": "auto"}


class ShortPasswordHelp(forms.BaseForm):
    """Django's own help is an HTML list of every rule, and the errors name the one that failed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("password1"):
                field.help_text = _("At least 8 characters, and hard to guess.")
            elif name.endswith("password2"):
                field.help_text = ""


class FirstAdminForm(ShortPasswordHelp, BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}


class ChoosePasswordForm(ShortPasswordHelp, SetPasswordForm):  # type: ignore[type-arg]
    pass


class ChangePasswordForm(ShortPasswordHelp, PasswordChangeForm):
    pass


class NewUserForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "role"]
        field_classes = {"username": UsernameField}


class UserForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["role", "is_active"]

    def clean(self) -> None:
        stays_admin = self.cleaned_data.get("role") == Role.ADMIN and self.cleaned_data["is_active"]
        others = User.objects.admins_who_sign_in().exclude(pk=self.instance.pk)
        if self.instance.is_admin and not stays_admin and not others.exists():
            raise forms.ValidationError(_("This is the only admin. Make another one first."))


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        widgets = {"name": forms.TextInput(ANY_DIRECTION)}


class DeskForm(forms.ModelForm[Desk]):
    languages = forms.MultipleChoiceField(
        label=_("Languages that the desk works in"),
        choices=settings.LANGUAGES,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Desk
        fields = ["name", "languages", "contact", "desk_of_one"]
        widgets = {
            "name": forms.TextInput(ANY_DIRECTION),
            "contact": forms.TextInput({"dir": "ltr"}),
        }
        help_texts = {
            "contact": _(
                "An email or web address, sent to the sites that the desk reads. "
                "Without one, Wikipedia allows only 10 searches a minute; with one, 200."
            ),
            "desk_of_one": _("For a desk of one person."),
        }

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"]
        if contact:
            validator = URLValidator if "://" in contact else EmailValidator
            validator(message=_("Enter an email address, or an address with https://."))(contact)
        return contact
