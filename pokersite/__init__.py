"""The Django project: settings, addresses, the `pokersite` command and the server."""
