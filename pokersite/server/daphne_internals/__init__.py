"""Limits what Daphne buffers for a connection, which is otherwise unbounded in both directions.

All use of private parts of Daphne, Twisted and autobahn is here, and a test checks each of them.
"""

import daphne.server  # noqa: F401 (first, since it chooses the reactor)
