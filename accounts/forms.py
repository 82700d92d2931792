from django.contrib.auth.forms import UserCreationForm

from accounts.models import User


class OwnerForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User
