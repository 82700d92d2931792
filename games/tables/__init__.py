"""Live tables: sockets, timers, the journal and ownership."""
