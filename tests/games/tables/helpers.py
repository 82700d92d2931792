from tests.clients import seat_four

FAST = {"ZHANIAO_PACE": "0"}


def at_the_claim(server, four=None):
    """With `CLAIMS` stacked, seat 0 has discarded 1p, which seat 1 may win on and seat 2 pung."""
    four = four or seat_four(server)
    for client in four:
        client.open_hand()
    four[0].act("discard 1p")
    for client in four:
        client.until(lambda view: view["hand"]["stage"] == "discard")
        client.catch_up()
    return four
