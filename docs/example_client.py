"""Play one hand at a practice table. docs/api.md says how to get a token.

pip install websockets
ZHANIAO_TOKEN=zn_... python example_client.py http://127.0.0.1:8000 [VARIANT]
"""

import json
import os
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect

SITE = sys.argv[1].rstrip("/")
VARIANT = sys.argv[2] if sys.argv[2:] else "zhuanzhuan"
HEADERS = {"Authorization": f"Bearer {os.environ['ZHANIAO_TOKEN']}"}
MY_SHARE = secrets.token_hex(16)  # of the shuffle


def call(path: str, body: Any = None) -> Any:
    """GET, or with a body, POST."""
    data = None if body is None else json.dumps(body).encode()
    headers = HEADERS | {"Content-Type": "application/json"}
    try:
        with urlopen(Request(f"{SITE}/api/v1/{path}", data, headers)) as response:
            return json.load(response)
    except HTTPError as error:
        sys.exit("{code}: {detail} {fields}".format_map(json.load(error)))


def play(socket: ClientConnection) -> int:
    """Answer each view until the hand is over, and return the hand's id."""
    answered = None
    for message in map(json.loads, socket):
        if "paused" in (message["type"], message.get("code")):
            answered = None  # the last answer may not have been saved
        elif message["type"] in ("error", "goodbye"):
            sys.exit(str(message))
        if message["type"] != "view":
            continue
        hand, you = message["hand"], message["you"]
        if hand["result"]:
            return hand["id"]
        if you["value_wanted"]:
            answer = {"type": "value", "value": MY_SHARE}
        elif decision := you["decision"]:
            offers = decision["offers"]
            action = next((best for best in ("win", "pass") if best in offers), offers[0])
            answer = {"type": "act", "decision": decision["number"], "action": action}
        else:
            continue
        if answer != answered:  # a view may come again before the answer has been taken
            socket.send(json.dumps(answer | {"hand": hand["id"]}))
            answered = answer
    sys.exit("The socket has closed.")


table = call("practice/", {"variant": VARIANT})
with connect(SITE.replace("http", "ws", 1) + table["socket"], additional_headers=HEADERS) as socket:
    hand_id = play(socket)
    socket.send(json.dumps({"type": "leave"}))

while not any(hand["id"] == hand_id for hand in call("hands/?limit=1")["results"]):
    time.sleep(0.2)  # it is settled a moment after it ends
print(json.dumps(call(f"hands/{hand_id}/record/")))
