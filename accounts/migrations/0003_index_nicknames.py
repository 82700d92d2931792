"""The endings of the nicknames that were there before."""

from itertools import islice
from typing import Any

from django.db import migrations


def index_nicknames(apps: Any, _editor: Any) -> None:
    user, ending = (apps.get_model("accounts", name) for name in ("User", "NicknameEnding"))
    keys = user.objects.exclude(nickname_key=None).values_list("pk", "nickname_key")
    endings = (
        ending(user_id=pk, ending=key[start:].encode())
        for pk, key in keys.iterator()
        for start in range(len(key))
    )
    while batch := list(islice(endings, 2_000)):
        ending.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_finding_accounts")]

    operations = [migrations.RunPython(index_nicknames, migrations.RunPython.noop)]
