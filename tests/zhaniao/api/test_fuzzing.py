"""Schemathesis finds no server error, and no answer that the schema does not describe."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api import token_on
from tests.clients import Client, eventually, query
from tests.servers import environment

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)
SITE = {"DJANGO_SETTINGS_MODULE": "tests.zhaniao.api.unlimited", "ZHANIAO_PACE": "0"}
# Mostly things that exist, or the fuzzer would meet nothing but 404.
CONFIG = """
[generation]
with-security-parameters = false
[dictionaries.codes]
values = ["{code}"]
[dictionaries.ids]
values = [1, 2, 3]
[parameters]
"path.code" = {{ dictionary = "codes", probability = 0.8 }}
"path.hand_id" = {{ dictionary = "ids", probability = 0.5 }}
"body.room" = {{ dictionary = "ids", probability = 0.5 }}
"body.table" = {{ dictionary = "ids", probability = 0.5 }}
"""


@pytest.mark.fuzzing
@pytest.mark.parametrize(("key", "is_host"), [("token", True), ("session", False)])
def test_schemathesis_finds_nothing(serve, tmp_path, key, is_host):
    server = serve(env=SITE)
    player = Client(server).queue().sit()
    player.send("leave")
    eventually(lambda: not query(server, "select 1 from tables_seat"))
    terms = {"hands": 4, "birds": 2, "piao": True, "seven_pairs": True, "birds_from": "winner"}
    host = player if is_host else Client(server)
    invitation = host.post("/friends/new/", timer=0, allows_watching=True, **terms)
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(code=invitation.split("/")[2]))
    csrf, session = player.cookie("csrftoken"), player.cookie("sessionid")
    credentials = {
        "token": [f"Authorization: Bearer {token_on(server)}"],
        "session": [f"Cookie: csrftoken={csrf}; sessionid={session}", f"X-CSRFToken: {csrf}"],
    }
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{server.url}/api/schema/", "--checks", CHECKS, "--no-color"),
        *("--max-examples", os.environ.get("FUZZ_EXAMPLES", "10")),
        *("--seed", os.environ.get("FUZZ_SEED", "1")),
        *(f"--header={header}" for header in credentials[key]),
    ]
    assert subprocess.call(command, cwd=tmp_path, env=environment({"no_proxy": "*"})) == 0
    assert "Traceback" not in server.output
    assert query(server, "select count(*) > 1 from friends_friendroom") == [(1,)], "it never got in"
