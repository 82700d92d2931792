from games.moderation.models import Report
from tests.api import Caller
from tests.games.rooms.friends.helpers import started
from tests.games.rooms.helpers import player


def test_a_report_is_filed_once_and_seen_only_by_its_reporter(db):
    room, people = started(2)
    reporter, accused = map(Caller, people)
    body = {"table": room.pk, "position": 1, "reason": Report.Reason.values[0], "note": "骂人"}
    assert Caller(player()).refusal("post", "reports/", body) == (403, "not_at_table")
    for wrong in ({"position": 2}, {"table": 10**30}, {"note": "\0"}, {"reason": "luck"}):
        assert reporter.refusal("post", "reports/", body | wrong) == (400, "invalid")
    report = reporter.ok("post", "reports/", body)
    assert (report["nickname"], report["status"]) == (accused.user.nickname, "open")
    assert reporter.refusal("post", "reports/", body) == (409, "repeated")
    assert reporter.ok("get", "reports/")["results"] == [report]
    assert accused.ok("get", "reports/")["results"] == []
