"""Accounts, and what they leave behind them besides hands."""

import json
import time
from random import Random

from accounts.lookalikes import skeleton
from accounts.models import BrowserUse, NicknameEnding, Session, User
from accounts.notices.models import Notice
from accounts.sanctions.models import Sanction
from benchmarks.sizes.books import Books
from benchmarks.sizes.rows import Rows, stamp
from games.history.models import Share
from games.moderation.models import Flag, QuotedLine, Report, StaffAction
from games.tables.models import ChatLine

HOUR = 60 * 60
DAY = 24 * HOUR
SURNAMES = "王王李张刘陈杨黄赵周"
GIVEN_NAMES = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超兰霞平"
KEENEST = 1
"""The id of the account with most hands."""
STAFF = 2
"""The id of the account that has judged every case."""
HANDS_A_SITTING = 4
FEWEST_REPORTS, OPEN_REPORTS = 2_000, 500
"""Roughly. A small site's lists must fill their pages too, or the comparison would be of rows."""
SKEW = 2.75
"""Of 100,000 accounts, the first plays one hand in twenty."""


class People:
    def __init__(self, books: Books, rng: Random, hands: int) -> None:
        self._reporting = max(1 / 20, FEWEST_REPORTS * HANDS_A_SITTING / hands)
        self._left_open = OPEN_REPORTS * HANDS_A_SITTING / hands / self._reporting
        self._books, self._rng, self._now = books, rng, time.time()
        self.users = Rows(User, "username nickname nickname_key is_guest is_staff date_joined")
        self._endings = Rows(NicknameEnding, "cohort is_guest ending user")
        self._browsers = Rows(BrowserUse, "user browser first_seen")
        self._sessions = Rows(Session, "session_key user expire_date", session_data="x" * 300)
        self._chat = Rows(ChatLine, "table user said_at", text="打得好")
        self._shares = Rows(Share, "hand user shared_at")
        self._reports = Rows(Report, "status opened_at reporter accused table hand", reason="abuse")
        self._quotes = Rows(QuotedLine, "report user said_at", text="快点吧")
        self._flags = Rows(Flag, "status opened_at first second evidence", kind="browser")
        self._sanctions = Rows(Sanction, "user issued_at ends_at", kind="mute", reason="骂人")
        self._log = Rows(StaffAction, "done_at player kind", staff_id=STAFF, reason="骂人")
        self._notices = Rows(Notice, "user posted_at kind")
        self._flagged: set[tuple[int, int]] = set()
        self._skeletons = {
            each: skeleton(each) for each in f"牌友0123456789{SURNAMES}{GIVEN_NAMES}"
        }

    def join(self, at: float) -> None:
        """Two in three stay guests, with the name that they were given."""
        number, rng, joined = self.users.count + 1, self._rng, stamp(at)
        is_guest = number > STAFF and number % 3 > 0
        name = "牌友" if is_guest else rng.choice(SURNAMES) + "".join(rng.sample(GIVEN_NAMES, 2))
        nickname = f"{name}{number}"
        username = f"guest-{rng.randbytes(8).hex()}" if is_guest else f"member{number}"
        key = "".join(map(self._skeletons.get, nickname))
        self.users.add(username, nickname, key, is_guest, number == STAFF, joined)
        cohort = number // NicknameEnding.COHORT
        for start in range(len(key)):
            self._endings.add(cohort, is_guest, key[start:].encode(), number)
        self._browsers.add(number, f"{number - (number % 50 == 0):032x}", joined)
        self._sessions.add(rng.randbytes(16).hex(), number, stamp(at + 400 * DAY))
        self._books.post("welcome", f"user:{number}", joined, {number: 20_000}, "grants", None)

    def pick(self, count: int) -> list[int]:
        picked: dict[int, None] = {}
        while len(picked) < count:
            picked[1 + int(self.users.count * self._rng.random() ** SKEW)] = None
        return list(picked)

    def mingle(self, people: list[int], table: int, hand: int, at: float) -> None:
        """After a sitting: some chat, shared hands, reports and flags."""
        first, *others = people
        luck, when = self._rng.random(), stamp(at)
        if self._now - at < 5 * DAY:
            for player in people:
                self._chat.add(table, player, when)
        if luck > 0.9:
            self._shares.add(hand, first, when)
        if not others or luck > self._reporting:
            return
        accused, is_open = others[0], self._rng.random() < self._left_open
        status = "open" if is_open else "resolved"
        # Soon after midnight all of today is in the last hour, and would use up the hourly limit.
        filed = stamp(min(at, self._now - HOUR))
        report = self._reports.add(status, filed, first, accused, table, hand)
        for player in people:
            self._quotes.add(report, player, when)
        if luck < self._reporting / 2 and (first, accused) not in self._flagged:
            self._flagged.add((first, accused))
            evidence = json.dumps({"shared": 1, "hands": [hand]})
            self._flags.add(status, when, first, accused, evidence)
        if not is_open:
            self._log.add(when, accused, "resolve")
            self._log.add(when, accused, "sanction")
            self._sanctions.add(accused, when, stamp(at + 1))
            self._notices.add(first, when, "resolved")
