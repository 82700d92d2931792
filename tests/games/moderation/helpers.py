from django.contrib.auth.models import Group

from accounts.models import User
from games.moderation.models import StaffAction
from tests.accounts.people import PASSWORD, device

REASON = "测试"


def staff(role, name=None):
    """A moderator, an operator or an owner."""
    user = User.objects.create_user(
        name or role, password=PASSWORD, is_staff=True, is_superuser=role == "owner"
    )
    user.groups.set(Group.objects.filter(name=f"{role}s"))
    return user


def press(who, url, **fields):
    """Send an admin form, and return its errors as one text."""
    page = device(who).post(url, {"reason": REASON} | fields)
    if page.status_code == 302:
        return ""
    assert page.status_code == 200
    if "adminform" in page.context:
        return str(page.context["errors"])
    return str(page.context["form"].errors) or "unconfirmed"


def player_url(user_id, deed="change"):
    return f"/admin/accounts/user/{user_id}/{deed}/"


def hand_url(hand, deed="change"):
    return f"/admin/moderation/dealthand/{hand.pk}/{deed}/"


def logged():
    return list(StaffAction.objects.order_by("pk").values_list("staff__username", "kind", "reason"))
