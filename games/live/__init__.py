"""Live play. Commands come in through `sockets`, run in `dealer`, and go out through `updates`."""
