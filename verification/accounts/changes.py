"""Changes to accounts, each with its entry in the trail. Pages and commands share them."""

from axes.utils import reset as lift_lockout
from django.db import transaction
from django.db.models import F

from verification.accounts.models import Desk, Token, User
from verification.accounts.tokens import issue_token
from verification.audit.trail import record


@transaction.atomic
def save_user(user: User, actor: User | None) -> None:
    action = "user.changed" if user.pk else "user.added"
    if not user.is_active:  # or an old link would work again on their return
        user.password_links += 1
    user.save()
    record(
        action, actor=actor, facts={**user_facts(user), "role": user.role, "active": user.is_active}
    )


@transaction.atomic
def save_password(user: User, actor: User | None) -> None:
    user.save(update_fields=["password"])
    lift_lockout(username=user.username)
    record("password.changed", actor=actor, facts=user_facts(user))


@transaction.atomic
def renew_password_link(user: User, actor: User) -> None:
    User.objects.filter(pk=user.pk).update(password_links=F("password_links") + 1)
    user.refresh_from_db()
    record("password.link_made", actor=actor, facts=user_facts(user))


@transaction.atomic
def grant_token(user: User, name: str, actor: User | None) -> str:
    secret = issue_token(user, name)
    record("token.issued", actor=actor, facts=user_facts(user), payload={"name": name})
    return secret


@transaction.atomic
def revoke_token(token: Token, actor: User) -> None:
    token.delete()
    record("token.revoked", actor=actor, facts=user_facts(token.user), payload={"name": token.name})


@transaction.atomic
def save_desk(desk: Desk, actor: User) -> None:
    desk.save()
    record(
        "desk.changed",
        actor=actor,
        facts={"languages": desk.languages, "desk_of_one": desk.desk_of_one},
        payload={"name": desk.name, "contact": desk.contact},
    )


def user_facts(user: User) -> dict[str, object]:
    return {"user": user.pk, "username": user.username}
