"""Who is behind a socket, as far as a table needs to know."""

import msgspec


class Visitor(msgspec.Struct, frozen=True):
    table_id: int
    user_id: int
    language: str
    key: str
    """Of the session or token that the socket was opened with."""
