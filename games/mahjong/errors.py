"""What the engine refuses."""


class MalformedError(ValueError):
    """Tiles, an action, options or a record that make no sense. The message names the cause."""


class IllegalActionError(ValueError):
    """An action that is not on offer to that seat. The hand is unchanged."""
