"""What there is to get at. Each scene takes the roles' accounts, and returns its $names."""

from urllib.parse import urlencode
from uuid import uuid4

from django.forms import model_to_dict
from django.utils import timezone

from accounts.door.models import Door, Newcomer
from accounts.notices.models import Announcement, Notice
from accounts.sanctions.models import BlockedWord
from accounts.wallets.models import Policy, Title
from games.history.audit.models import Audit
from games.history.models import Share
from games.moderation import sanctioning
from games.moderation.models import Flag, Report, StaffAction
from games.rooms import matching, queue
from games.rooms.friends import claims, founding, seating, votes
from games.rooms.models import Room
from games.tables.models import Hand
from tests.games.history.helpers import open_play
from tests.games.rooms.friends.helpers import all_ready, finish
from tests.games.rooms.helpers import (
    finish_hand,
    let_pass,
    player,
    queued,
    room,
    set_gold,
    table_of,
)


def lobby(cast):
    table = at_a_gold_table(cast)["table"]
    finish_hand(table_of(cast.holder.pk))
    let_pass(60)
    matching.match(room().pk)
    set_gold(cast.holder.pk, 20_000)
    return {
        "hand": Hand.objects.get(table=table).pk,
        "room": room().pk,
        "rich_room": room(Room.Tier.ADVANCED).pk,
        "notice": Notice.objects.create(user=cast.holder, kind="warning").pk,
        "announcement": Announcement.objects.create(text="欢迎").pk,
        "token": cast.holder.tokens.get().pk,
    }


def shared(cast):
    names = lobby(cast)
    Share.objects.create(hand_id=names["hand"], user=cast.holder)
    return names


def practising(cast):
    open_play(founding.open_practice(cast.holder.pk, "zhuanzhuan").table)
    return {}


def broke(cast):
    set_gold(cast.holder.pk, 0)
    return {}


def in_the_queue(cast):
    set_gold(cast.holder.pk, 900_000)
    queue.join(cast.holder.pk, room(Room.Tier.ADVANCED))
    let_pass(60)
    return {}


def at_a_gold_table(cast):
    queue.join(cast.holder.pk, room())
    rival, *_others = queued(room(), 20_000, 20_000, 20_000)
    matching.match(room().pk)
    table = table_of(rival)
    position = table.seats.get(user=rival).position
    return {"table": table.pk, "live_hand": table.hand.pk, "rival_position": position}


def hosting_a_room(cast):
    match, people = _friends(cast, 2)
    return {"table": match.pk, "code": match.code, "seat": match.table.seats.get(user=people[1]).pk}


def in_a_match(cast):
    match, people = _friends(cast, 4)
    all_ready(match, people)
    votes.propose(match.pk, people[1])
    claims.claim(match.pk, claimant := player(), 3)
    return {"table": match.pk, "code": match.code, "claimant": claimant}


def after_a_match(cast):
    match, people = _friends(cast, 4)
    finish(all_ready(match, people))
    return {"table": match.pk, "code": match.code}


def at_the_door(cast):
    Door.objects.create(id=1, mode=Door.Mode.APPROVAL)
    Newcomer.objects.create(user=cast.holder, asked_at=timezone.now())
    return {}


def under_review(cast):
    names = lobby(cast)
    hand = Hand.objects.get(pk=names["hand"])
    complaint = {"reporter": cast.player, "table": hand.table, "hand": hand, "reason": "abuse"}
    flag = Flag.objects.create(kind="browser", first=cast.player, second=cast.holder, evidence={})
    return names | {
        "key": uuid4(),
        "sanction": sanctioning.impose(cast.owner, cast.holder, "mute", "Rude").pk,
        "action": StaffAction.objects.latest("pk").pk,
        "report": Report.objects.create(accused=cast.holder, **complaint).pk,
        "report_on_moderator": Report.objects.create(accused=cast.moderator, **complaint).pk,
        "flag": flag.pk,
        "audit": Audit.objects.create().pk,
        "title": Title.objects.last().pk,
        "word": BlockedWord.objects.create(word="坏蛋").pk,
        "policy_form": _form(Policy.current()),
        "room_form": f"{_form(room())}&{_form(room().steps.get(), 'steps-0-')}"
        "&steps-TOTAL_FORMS=1&steps-INITIAL_FORMS=1",
    }


def _friends(cast, count):
    people = [cast.holder.pk, *(player() for _ in range(count - 1))]
    match = founding.open_room(people[0], 4, variant="zhuanzhuan", hands=1, allows_watching=True)
    for user_id in people[1:]:
        seating.sit(match.pk, user_id)
    return match, people


def _form(row, prefix=""):
    values = model_to_dict(row).items()
    return urlencode({prefix + name: value for name, value in values if value is not None})
