import csv
from io import StringIO
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from accounts.models import User
from accounts.services import rename
from games.moderation import exports, treasury
from tests.accounts.people import device
from tests.games.rooms.helpers import player

pytestmark = pytest.mark.django_db
FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(1)", "＝1+1", " \t=1"]


def export(who, model, **days):
    response = device(who).post(f"/admin/moderation/{model}/export/", {"reason": "对账"} | days)

    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    content = async_to_sync(read)()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def test_exports_keep_chinese_and_numbers_and_run_no_formula(operator, monkeypatch):
    monkeypatch.setattr(exports, "_ROWS_A_QUERY", 4)
    user = User.objects.get(pk=player())
    rename(user, "=老陈")
    for reason in [*FORMULAS, '说"明",;\n=1']:
        treasury.adjust(operator, user, -5, uuid4(), reason)
    reasons = [row["原因"] for row in export(operator, "staffaction")]
    assert reasons == [*(f"'{formula}" for formula in FORMULAS), '说"明",;\n=1', "对账"]
    today = timezone.localdate()
    ledger = export(operator, "ledgerentry", first_day=today, last_day=today)
    assert [(row["账户"], row["金币"]) for row in ledger[-2:]] == [
        ("'=老陈", "-5"),
        ("系统：赠送", "5"),
    ]
    assert (len(ledger), sum(int(row["金币"]) for row in ledger)) == (18, 0)
    assert export(operator, "ledgerentry", first_day="0001-01-01", last_day="2001-01-01") == []
    assert len(export(operator, "ledgerentry", last_day="9999-12-31")) == 18
