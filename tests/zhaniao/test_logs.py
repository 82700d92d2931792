import json
import subprocess
import sys

from tests.servers import environment

TYPED = '扎鸟 %s\r\n2030-01-01 ERROR forged: \x1b[2J\u2028", "level": "INFO'
SCRIPT = """
import logging.config, sys
from zhaniao.logs import logging_settings
logging.config.dictConfig(logging_settings(sys.argv[1]))
try:
    raise ValueError(sys.argv[2])
except ValueError:
    logging.getLogger("games").exception("Said %s", sys.argv[2])
"""


def logged(style):
    command = [sys.executable, "-c", SCRIPT, style, TYPED]
    return subprocess.run(command, env=environment(), capture_output=True).stderr.decode()  # noqa: PLW1510


def test_an_entry_is_one_line_of_json():
    [line] = logged("json").splitlines()
    entry = json.loads(line)
    assert entry.keys() == {"time", "level", "logger", "process", "message", "traceback"}
    assert (entry["level"], entry["message"]) == ("ERROR", f"Said {TYPED}")


def test_in_text_only_an_entry_starts_at_the_margin():
    first, *rest = logged("text").splitlines()
    assert first.endswith("ERROR games: Said 扎鸟 %s\\r")
    assert all(line.startswith("  ") and line.isprintable() for line in rest)
