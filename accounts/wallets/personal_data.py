from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.downloads import in_pages
from accounts.models import User
from accounts.privacy import exported
from accounts.wallets.models import Entry


@exported
def ledger(user: User) -> Iterable[Any]:
    entries = Entry.objects.filter(wallet=user.pk)
    posting = {name: F(f"posting__{name}") for name in ("posted_at", "kind", "reference")}
    return in_pages(entries.values("amount", "balance", **posting))
