from datetime import timedelta

import pytest
from django.db.models import F

from accounts import privacy
from accounts.models import User
from games.moderation import reports
from games.moderation.models import QuotedLine, Report
from games.tables import services
from games.tables.models import ChatLine, Hand, Seat
from tests.accounts.people import device
from tests.games.moderation.helpers import logged, press
from tests.games.rooms.helpers import finish_hand, player, room, seated, table_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def two():
    return list(User.objects.filter(pk__in=seated(room(), 20_000, 20_000)).order_by("pk"))


def send(reporter, table, position, reason="abuse", **more):
    form = {"position": position, "reason": reason} | more
    return device(reporter).post(f"/tables/{table.pk}/report/", form)


def test_a_report_keeps_the_hand_and_the_chat_and_the_reporter_is_told(two, moderator):
    (reporter, rude), table = two, table_of(two[0].pk)
    ChatLine.objects.create(table=table, user=rude, text="<b>笨蛋")
    assert (
        "已提交" in send(reporter, table, rude.seat.position, note=" 骂\r\n人 ").json()["message"]
    )
    ChatLine.objects.all().delete()
    report = Report.objects.get()
    assert (report.accused, report.hand, report.note) == (rude, table.hand, "骂 人")
    url = f"/admin/moderation/report/{report.pk}"
    assert "&lt;b&gt;笨蛋" in device(moderator).get(f"{url}/change/").text
    assert press(moderator, f"{url}/resolve/", reason="已禁言") == ""
    assert "已经处理过" in press(moderator, f"{url}/dismiss/")
    assert logged() == [("moderator", "resolve", "已禁言")]
    lobby = device(reporter)
    assert "你的举报已处理，谢谢。 原因：已禁言" in lobby.get("/").text
    read = f"/notices/{reporter.notices.get().pk}/read/"
    device(rude).post(read)
    assert "已禁言" in lobby.get("/").text
    assert lobby.post(read, {"next": "//evil.test"}).url == "/"
    assert "已禁言" not in lobby.get("/").text


def test_only_a_person_at_ones_own_table_can_be_reported(two, client):
    (reporter, other), table = two, table_of(two[0].pk)
    bot, there = Seat.objects.filter(user=None).first().position, other.seat.position
    refused = [
        *(send(reporter, table, seat) for seat in (bot, reporter.seat.position, 9, "x", 10**30)),
        send(reporter, table, there, reason="ugly"),
        send(reporter, table, there, note="长" * 201),
        send(User.objects.get(pk=player()), table, there),
        client.post(f"/tables/{table.pk}/report/", {"position": there, "reason": "abuse"}),
    ]
    assert [answer.status_code for answer in refused] == [400] * 7 + [403] * 2
    assert not Report.objects.exists()


def test_one_who_has_just_left_can_report_but_not_over_and_over(two, monkeypatch):
    (reporter, other), table = two, table_of(two[0].pk)
    there = other.seat.position
    finish_hand(table)
    for person in two:
        services.leave(table.pk, person.pk)
    monkeypatch.setattr(reports, "REPORTS_AN_HOUR", 2)
    reasons = ["abuse", "abuse", "name", "other"]
    assert [send(reporter, table, there, why).status_code for why in reasons] == [
        200,
        409,
        200,
        429,
    ]
    Hand.objects.update(ended_at=F("ended_at") - reports.JUST_SAT - timedelta(seconds=1))
    assert send(reporter, table, there, "other").status_code == 403


def test_staff_neither_see_nor_judge_a_report_on_themselves(two, moderator):
    report = reports.file_report(two[0].pk, table_of(two[0].pk).pk, two[1].seat.position, "abuse")
    Report.objects.update(accused=moderator)
    url = f"/admin/moderation/report/{report.pk}"
    assert device(moderator).get(f"{url}/change/").status_code == 404
    assert device(moderator).post(f"{url}/dismiss/", {"reason": "不是我"}).status_code == 404
    assert url not in device(moderator).get(f"/admin/accounts/user/{two[0].pk}/change/").text


def test_a_deleted_account_leaves_no_words_in_a_report(two):
    (reporter, rude), table = two, table_of(two[0].pk)
    ChatLine.objects.create(table=table, user=rude, text="笨蛋")
    send(reporter, table, rude.seat.position, note="我是老陈")
    finish_hand(table)
    for person in two:
        services.leave(table.pk, person.pk)
        privacy.delete_account(person)
    assert [*Report.objects.values_list("nickname", "note"), *QuotedLine.objects.all()] == [
        ("", "")
    ]
