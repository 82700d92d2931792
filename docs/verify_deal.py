"""Check a deal: python verify_deal.py RECORD COMMITMENT [SEAT VALUE]. See fairness.md."""

import json
import re
import sys
import unicodedata
from hashlib import sha256
from itertools import count
from pathlib import Path

file, commitment, *own = sys.argv[1:] if len(sys.argv) in (3, 5) else sys.exit(__doc__)
record = json.loads(unicodedata.normalize("NFKC", Path(file).read_text("utf-8-sig")).lower())
seed, values, dealer = record["seed"], record["values"], record["dealer"]
key = ":".join([seed, *values])
stream = (byte for block in count() for byte in sha256(f"{key}:{block}".encode()).digest())


def below(n: int) -> int:
    return next(byte for byte in stream if byte < 256 - 256 % n) % n


def tiles(text: str) -> list[str]:
    groups = re.findall(r"([^msp]+)([msp]?)", "".join(text.split()))
    return [rank + suit for ranks, suit in groups for rank in ranks]


ring = [rank + suit for suit in "msp" for rank in "123456789" for _ in range(4)]
for i in range(107, 0, -1):
    j = below(i + 1)
    ring[i], ring[j] = ring[j], ring[i]
roll, *dice = [[below(6) + 1, below(6) + 1] for _ in range(17)]
start = (0, 82, 54, 28, 0, 82)[max(roll) - 1] + 2 * min(roll)
wall, hands = ring[start:] + ring[:start], [[] for _ in values]
order = hands[dealer:] + hands[:dealer]
for hand, taken in [(hand, n) for n in (4, 4, 4, 1) for hand in order] + [(order[0], 1)]:
    hand += [wall.pop(0) for _ in range(taken)]

checks = {
    "seed": sha256(seed.encode()).hexdigest() == commitment.lower(),
    **({"your value": values[int(own[0])] == own[1].lower()} if own else {}),
    "hands": [sorted(tiles(hand)) for hand in record["hands"]] == list(map(sorted, hands)),
    "wall": tiles(record["wall"]) == wall,
    "dice": record.get("dice", []) == dice[: len(record.get("dice", []))],
}
for name, holds in checks.items():
    print(name, "ok" if holds else "WRONG", sep=": ")  # noqa: T201
sys.exit(not all(checks.values()))
