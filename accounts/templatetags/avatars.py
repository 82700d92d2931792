from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from accounts.models import User

register = template.Library()


@register.simple_tag
def avatar(user: User | str) -> str:
    """The circle of a user's avatar, or of the avatar with that value. It is 2em across."""
    return format_html(
        '<svg class="avatar" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("art/avatars.svg"),
        getattr(user, "avatar", user),
    )
