import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.mahjong.decoding import MOST_BYTES
from tests.api import Caller
from tests.browser.staging import case
from tests.games.deals import CLAIMS
from tests.games.rooms.helpers import finish_hand, room, seated, table_of

pytestmark = pytest.mark.django_db

RECORD = CLAIMS | {
    "format": 1,
    "variant": "zhuanzhuan",
    "dealer": 0,
    "actions": ["0 discard 1p", "2 pung 1p", "1 win"],
}
TEXT = json.dumps(RECORD)


def film_in(response):
    return json.loads(re.search(r'id="film" type="application/json">(.*?)<', response.text)[1])


def upload(content):
    content = content.encode() if isinstance(content, str) else content
    return Caller().post("/hands/upload/", {"file": SimpleUploadedFile("hand.json", content)})


def test_a_replay_has_every_move_and_ends_in_the_settled_result_as_does_its_download():
    [me] = seated(room(), 20_000)
    table, browser = table_of(me), Caller.in_browser(me)
    play = finish_hand(table)
    stored = film_in(browser.get(f"/hands/{table.hand.pk}/replay/"))
    uploaded = film_in(upload(browser.get(f"/hands/{table.hand.pk}/record/").content))
    settled = list(table.hand.participants.values_list("points", "gain"))
    for film in (stored, uploaded):
        assert len(film["frames"]) == len(play.hand.actions) + 1
        assert [(p["points"], p["gain"]) for p in film["frames"][-1]["hand"]["players"]] == settled
    assert stored["own"] == table.hand.participants.get(user=me).position
    assert uploaded["names"] == ["East", "South", "West", "North"]


def test_a_file_that_an_editor_has_saved_again_reads_the_same():
    resaved = "\ufeff\r\n" + json.dumps(RECORD, indent="\t").replace("\n", "\r\n") + "\r\n\r\n"
    film = film_in(upload(resaved.replace("discard 1p", "Discard １P ")))
    assert film == film_in(upload(TEXT))
    assert [frame["caption"] for frame in film["frames"]] == [
        "The deal",
        "East discards 1 Dots",
        "West asks to pung 1 Dots",
        "South calls a win",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "There is no record in this file."),
        (TEXT + " " * MOST_BYTES, "This file is too large"),
        (TEXT[:-9], "not valid JSON"),
        (TEXT.encode("utf-16"), "save it as UTF-8"),
        ("[" * 9000, "must be a JSON object"),
        (TEXT.replace("2679m", "5555m"), "a fifth copy of 5m"),
        (TEXT.replace("1 win", "3 win"), "Action 2 is illegal: North may not win."),
        (TEXT.replace("1 win", "<b>"), "&#x27;&lt;b&gt;&#x27; is not a seat and an action"),
        (json.dumps(case("kong flower on one tile") | {"dice": []}), "missing dice"),
        (f"{TEXT}\n{TEXT}", "Upload one at a time."),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_the_cause(content, cause):
    assert cause in re.search(r'role="alert">(.*?)</p>', upload(content).text)[1]
