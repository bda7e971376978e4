from typing import ClassVar, Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

PROVIDER_NAMES = ("library", "wikipedia", "web", "searxng", "google_factcheck")


class Role(models.TextChoices):
    """In rising order: each may do all that the ones before it may."""

    JOURNALIST = "journalist", _("Journalist")
    EDITOR = "editor", _("Editor")
    ADMIN = "admin", _("Admin")


class UserManager(BaseUserManager["User"]):
    def create_user(
        self, username: str, password: str | None = None, role: str = Role.JOURNALIST
    ) -> "User":
        user = self.model(username=self.model.normalize_username(username), role=role)
        user.set_password(password)
        user.save()
        return user

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=(username or "").lower())

    def editors(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True, role__in=[Role.EDITOR, Role.ADMIN])

    def admins_who_sign_in(self) -> models.QuerySet["User"]:
        admins = self.filter(is_active=True, role=Role.ADMIN)
        return admins.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


class User(AbstractBaseUser):
    """Users are deactivated and never deleted, because the trail names them."""

    username = models.CharField(
        _("user name"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.JOURNALIST)
    is_active = models.BooleanField(_("may sign in"), default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    password_links = models.PositiveIntegerField(
        default=0, help_text="Each rise ends the password links that were made before it."
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]

    def has_role(self, role: str) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_editor(self) -> bool:
        return self.has_role(Role.EDITOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter of whatever is typed.
        return super().normalize_username(username).lower()


class Token(models.Model):
    """An API token. Only its hash is kept, so it is shown once."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


def _all_languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES]


def _default_providers() -> list[str]:
    return list(PROVIDER_NAMES[:3])


class Desk(models.Model):
    """The newsroom's own settings: one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("newsroom name"), max_length=120, blank=True)
    languages = models.JSONField(_("languages"), default=_all_languages)
    contact = models.CharField(_("contact address"), max_length=200, blank=True)
    providers = models.JSONField(_("providers"), default=_default_providers)
    searxng_url = models.CharField(_("SearXNG address"), max_length=200, blank=True)
    google_key = models.CharField(_("Google Fact Check key"), max_length=200, blank=True)
    desk_of_one = models.BooleanField(_("editors may sign off their own checks"), default=False)
    keeps_every_raw_copy = models.BooleanField(
        _("keep raw copies of pages that are not relevant too"), default=False
    )
    raw_copy_days = models.PositiveSmallIntegerField(
        _("days to keep raw copies"), null=True, blank=True
    )

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> Self:
        """The stored settings, or the defaults until an admin has saved some."""
        return cls.objects.first() or cls()

    @property
    def provider_names(self) -> list[str]:
        """The providers in use. What the operator sets in the environment wins."""
        return list(settings.PROVIDERS or self.providers)

    @property
    def searxng_address(self) -> str:
        return settings.SEARXNG_URL or self.searxng_url
