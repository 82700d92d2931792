"""The cohort and kind of the endings that were there before."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef


def sort_endings(apps: Any, _editor: Any) -> None:
    user, ending = (apps.get_model("accounts", name) for name in ("User", "NicknameEnding"))
    is_guest = Exists(user.objects.filter(pk=OuterRef("user"), is_guest=True))
    ending.objects.update(cohort=F("user") / 1_000, is_guest=is_guest)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_endings_in_cohorts")]

    operations = [migrations.RunPython(sort_endings, migrations.RunPython.noop)]
