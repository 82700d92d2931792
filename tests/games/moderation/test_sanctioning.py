from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts.door.checks import objection_to_saying
from accounts.models import User
from accounts.sanctions.checks import ShutOutError, muted, shut_out
from accounts.sanctions.models import Sanction
from accounts.services import edit_profile, rename
from accounts.wallets.leaderboards import leaderboard
from games.rooms import queue
from games.rooms.friends import seating
from games.rooms.models import Ticket
from games.tables.models import Seat
from tests.accounts.people import NEW_PASSWORD, device, who
from tests.games.moderation.helpers import logged, player_url, press, staff
from tests.games.rooms.friends.helpers import fresh, gathered, sitters
from tests.games.rooms.helpers import player, queued, room, seated

pytestmark = pytest.mark.django_db


def lift(moderator):
    return press(moderator, f"/admin/sanctions/sanction/{Sanction.objects.last().pk}/lift/")


def test_a_banned_guest_reads_why_and_gets_no_new_account_in_that_browser(moderator, client):
    client.post("/play/")
    guest = who(client)
    for _click in range(2):
        assert press(moderator, player_url(guest, "ban"), reason="作弊") == ""
    assert logged() == [("moderator", "sanction", "作弊")]
    for page in (client.get("/play/"), client.get("/wallet/"), client.post("/play/")):
        assert (page.status_code, "原因：作弊" in page.text) == (403, True)
    assert client.get("/api/v1/me/").status_code == 403
    assert guest not in [place.wallet.pk for place in leaderboard("gold", guest).top]
    client.post("/accounts/logout/")
    signup = {"username": "again", "nickname": "又来了"} | NEW_PASSWORD
    for page in (client.post("/play/"), client.post("/accounts/signup/", signup)):
        assert "不能再创建新账号" in page.text
    assert (User.objects.count(), Ticket.objects.count()) == (2, 0)
    assert lift(moderator) == ""
    assert "不再生效" in lift(moderator)
    assert client.post("/play/").status_code == 302
    assert leaderboard("gold", guest).own


def test_a_suspension_names_its_end_and_ends_by_itself(moderator):
    user = User.objects.get(pk=player())
    assert press(moderator, player_url(user.pk, "suspend"), lasts=0)
    assert press(moderator, player_url(user.pk, "suspend"), lasts=24) == ""
    end = timezone.localtime(shut_out(user.pk).ends_at)
    assert f"{end:%Y-%m-%d %H:%M}" in device(user).get("/").text
    with pytest.raises(ShutOutError):
        queue.join(user.pk, room())
    with pytest.raises(ShutOutError):
        seating.sit(gathered(1)[0].pk, user.pk)
    Sanction.objects.update(ends_at=end - timedelta(days=1))
    assert device(user).get("/").status_code == 200


def test_a_ban_takes_the_player_out_of_wherever_they_are(moderator):
    [playing], [waiting] = seated(room(), 20_000), queued(room(), 20_000)
    friends, (host, heir) = gathered(2, allows_watching=True)
    seating.watch(friends.pk, watching := player())
    for user_id in (playing, waiting, host, watching):
        assert press(moderator, player_url(user_id, "ban")) == ""
    assert Seat.objects.get(user=playing).is_leaving
    assert not Ticket.objects.exists()
    assert (sitters(friends), fresh(friends).host_id, friends.onlookers.count()) == (
        [heir],
        heir,
        0,
    )


def test_a_warning_is_shown_and_a_mute_lasts_until_lifted(moderator):
    user = User.objects.get(pk=player())
    assert "必填" in press(moderator, player_url(user.pk, "warn"), reason=" \n")
    press(moderator, player_url(user.pk, "warn"), reason="别催了")
    assert "管理员警告了你。 原因：别催了" in device(user).get("/").text
    press(moderator, player_url(user.pk, "mute"), lasts=0, reason="骂人")
    assert objection_to_saying(user.pk, "") == "你已被禁言。 原因：骂人"
    lift(moderator)
    assert muted(user.pk) is None
    assert "禁言" not in device(user).get("/").text


def test_a_forced_name_cannot_be_changed_back_until_it_is_lifted(moderator):
    user = User.objects.get(pk=player())
    rename(user, "难听的名字")
    assert "已经有人" in press(
        moderator, player_url(user.pk, "rename"), lasts=24, nickname=moderator.nickname
    )
    assert press(moderator, player_url(user.pk, "rename"), lasts=24) == ""
    user.refresh_from_db()
    assert (user.nickname[:2], Sanction.objects.get().former_nickname) == ("牌友", "难听的名字")
    edit_profile(user, user.nickname, "tea")
    with pytest.raises(ValidationError, match="暂时不能再改"):
        rename(user, "难听的名字")
    lift(moderator)
    rename(user, "好听的名字")


def test_only_an_owner_sanctions_staff_and_nobody_themselves(moderator, owner):
    colleague = staff("moderator", "colleague")
    for who_asks, whom in [(moderator, owner), (moderator, colleague), (owner, owner)]:
        assert "不能处理自己" in press(who_asks, player_url(whom.pk, "ban"))
    assert press(owner, player_url(colleague.pk, "ban")) == ""
    assert device(colleague).get("/admin/").status_code == 403


def test_a_blocked_word_is_refused_in_names_and_chat_however_it_is_written(moderator):
    add = "/admin/sanctions/blockedword/add/"
    assert [press(moderator, add, word=word) for word in ("赌钱", "ass")] == ["", ""]
    assert all(press(moderator, add, word=word) for word in ("賭 錢", "!!"))
    user = User.objects.get(pk=player())
    for text in ("来賭-錢吧", "ＡＳＳ", "a s s"):
        assert "屏蔽词" in objection_to_saying(user.pk, text)
        with pytest.raises(ValidationError, match="屏蔽词"):
            rename(user, text)
    assert objection_to_saying(user.pk, "I pass") is None
    form = {"username": "new", "nickname": "赌钱王"} | NEW_PASSWORD
    assert "屏蔽词" in Client().post("/accounts/signup/", form).text
