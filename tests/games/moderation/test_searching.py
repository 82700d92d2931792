"""Finding players by part of a nickname."""

from random import Random

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import privacy, services
from accounts.models import NicknameEnding, User
from games.moderation.admin.people import FoundPaginator
from tests.accounts.people import PASSWORD, device
from tests.work import counting

pytestmark = pytest.mark.django_db
KINDS = {
    "": lambda _: True,
    "guest": lambda user: user.is_guest,
    "member": lambda user: not user.is_guest,
    "staff": lambda user: user.is_staff,
}


@pytest.fixture
def found(owner):
    client = device(owner)

    def search(text, kind=""):
        page = client.get("/admin/accounts/user/", {"q": text, "kind": kind}).context["cl"]
        return list(page.result_list)

    return search


def account(nickname, **details):
    return User.objects.create_user(f"user-{nickname}", nickname=nickname, **details)


def test_any_part_of_a_nickname_is_found_while_it_is_theirs(found):
    chen = account("湘江老陈陈🀄")
    assert [found(text) for text in ("湘", "江老", "陳", "🀄", "湘老")] == [[chen]] * 4 + [[]]
    services.rename(chen, "岳麓山")
    assert (found("陈"), found("麓")) == ([], [chen])
    privacy.delete_account(stale := User.objects.get(pk=chen.pk))
    services.rename(stale, "橘子洲")
    assert not NicknameEnding.objects.filter(user=chen).exists()


def test_a_guest_who_signs_up_is_found_among_the_members(found):
    guest = account("老陈", is_guest=True)
    assert (found("陈", "guest"), found("陈", "member")) == ([guest], [])
    services.sign_up(guest, username="chen", password=PASSWORD, nickname="老陈", email="")
    assert (found("陈", "guest"), found("陈", "member")) == ([], [guest])

    assert guest.is_guest  # as in a request that began before
    services.rename(guest, "小陈")
    assert (found("陈", "guest"), found("陈", "member")) == ([], [guest])


def test_a_search_lists_the_newest_matches_of_the_kind(found, monkeypatch):
    monkeypatch.setattr(NicknameEnding, "COHORT", 7)
    monkeypatch.setattr(FoundPaginator, "MOST", 10)
    rng = Random(1)
    names = dict.fromkeys("".join(rng.choices("东南西北", k=4)) for _ in range(80))
    kinds = [{"is_guest": True}] * 4 + [{}] * 3 + [{"is_staff": True}]
    newest_first = [account(name, **rng.choice(kinds)) for name in names][::-1]
    for text in "东", "北", "南西", "西西", "北东南":
        for kind, is_of_kind in KINDS.items():
            matches = [each for each in newest_first if text in each.nickname and is_of_kind(each)]
            assert found(text, kind) == matches[:10], (text, kind)


def test_nicknames_that_repeat_the_text_crowd_out_nobody(found, monkeypatch):
    monkeypatch.setattr(FoundPaginator, "MOST", 3)
    oldest_first = [account("哈" * length) for length in (1, 2, 19, 20)]
    assert found("哈") == oldest_first[:0:-1]


def test_newer_namesakes_do_not_hide_a_username(found, monkeypatch):
    monkeypatch.setattr(FoundPaginator, "MOST", 3)
    chen = User.objects.create_user("chen", nickname="湘江")
    namesakes = [account(f"Chen {place}") for place in "东南西北"]
    assert found("chen") == [namesakes[3], namesakes[2], chen]


def test_a_search_says_when_it_leaves_older_matches_out(owner, monkeypatch):
    monkeypatch.setattr(FoundPaginator, "MOST", 3)
    for name in "王一", "王二", "王三", "王四":
        account(name)

    def page(text):
        return device(owner).get("/admin/accounts/user/", {"q": text}, HTTP_ACCEPT_LANGUAGE="en")

    assert "Only the latest 3 are listed." in page("王").text
    assert "1 in all" in page("王二").text
    assert "5 in all" in page(" ").text


def test_common_text_is_found_without_reading_through_the_accounts(found, monkeypatch):
    """Whether those who have it are old, of another kind, or everybody."""
    monkeypatch.setattr(NicknameEnding, "COHORT", 100)
    monkeypatch.setattr(FoundPaginator, "MOST", 10)

    def steps(text, kind):
        with counting(connection) as count:
            found(text, kind)
        return count.steps

    def grow(name, numbers):
        for number in numbers:
            is_guest = number % 2 == 0
            account(f"{name}{'客' if is_guest else '主'}{number}", is_guest=is_guest)
        return {(text, kind): steps(text, kind) for text in "老新客主无" for kind in KINDS}

    grow("老", range(100))
    before, after = grow("新", range(200)), grow("新", range(200, 700))
    assert [search for search in before if after[search] > before[search] + 1_000] == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("release", ["0001_initial", "0004_guests_by_nickname"])
def test_migrations_index_older_accounts_as_saving_does(release):
    def migrate(target):
        MigrationExecutor(connection).migrate(target)

    def endings():
        rows = NicknameEnding.objects.values_list("user", "cohort", "is_guest", "ending")
        return sorted((*row, bytes(ending)) for *row, ending in rows)

    account("湘江老陈", pk=999)
    account("牌友🀄", pk=1_000, is_guest=True)
    privacy.delete_account(account("岳麓山", pk=2_500))
    saved, latest = endings(), MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        migrate([("accounts", release)])
    finally:
        migrate(latest)
    assert len(saved) == 7
    assert endings() == saved
