from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from verification.accounts.models import Desk


def desk(request: HttpRequest) -> dict[str, object]:
    return {"desk": SimpleLazyObject(Desk.current)}
