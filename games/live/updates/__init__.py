"""The way out: how a committed step reaches each socket, on this server and on others."""
