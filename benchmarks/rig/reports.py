"""How a benchmark gives its figures."""

import json
import sys
from collections.abc import Mapping


def write(report: Mapping[str, object], *, as_json: bool) -> None:
    if as_json:
        sys.stdout.write(json.dumps(report, indent=2) + "\n")
    else:
        sys.stdout.writelines(f"{key}: {value}\n" for key, value in report.items())
