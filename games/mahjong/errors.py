"""What the engine refuses."""

_MOST_QUOTED = 40


class MalformedError(ValueError):
    """Tiles, an action, options or a record that make no sense. The message names the cause.

    `message` and `params` are kept apart, so that a caller can translate the one and then fill in
    the other.
    """

    def __init__(self, message: str, **params: object) -> None:
        super().__init__(message % params if params else message)
        self.message = message
        self.params = params


class IllegalActionError(ValueError):
    """An action that is not on offer to that seat. The hand is unchanged."""


def gettext_noop(message: str) -> str:
    """Mark a message for translation. `makemessages` finds it by this function's name."""
    return message


def quoted(text: str) -> str:
    """Somebody's text, made fit for a message: short, and with control characters escaped."""
    return repr(text if len(text) <= _MOST_QUOTED else text[:_MOST_QUOTED] + "...")
