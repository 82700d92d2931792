"""A site with a past, and its commands as an operator runs them."""

import subprocess

from tests.clients import Client, eventually, query
from tests.servers import MANAGE, environment


def manage(folder, *arguments, env=None, **options):
    command = [*MANAGE, *arguments, "--data-dir", folder]
    return subprocess.run(
        command, env=environment(env), capture_output=True, text=True, check=False, **options
    )


def finish_hand(client):
    return client.play_out(lambda offers: offers[-1])


def in_a_second_hand(server):
    """A guest with one gold hand settled, who has been asked for a move in the next."""
    query(server, "update rooms_room set bot_wait_seconds = 0")
    client = Client(server).queue().sit()
    finish_hand(client)
    eventually(lambda: query(server, "select 1 from tables_hand where status = 'settled'"))
    client.send("ready")
    client.open_hand()
    client.until(lambda view: view["you"]["decision"])
    return client
