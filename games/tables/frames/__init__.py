"""The parts of a view, as docs/protocol.md lays them out."""
