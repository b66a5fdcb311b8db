"""The way in: a table's WebSocket, who opened it, and the messages that it accepts."""
