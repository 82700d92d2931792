"""Records, each with the keys that `replay --json` must print for it under `expect`."""

import json
from pathlib import Path

CASES = {
    f"{path.stem} {number}": json.loads(line)
    for path in sorted(Path(__file__).parent.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}
NAMED = {case["name"]: case for case in CASES.values() if "name" in case}
