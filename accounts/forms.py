from typing import Any

from django.contrib.auth.forms import UserCreationForm

from accounts.models import User


class OwnerForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's lists of rules push the button off a phone's screen, and errors name them anyway.
        for field in self.fields.values():
            field.help_text = ""
