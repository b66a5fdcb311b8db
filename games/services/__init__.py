"""The only code that writes. A service that refuses does so before it changes anything."""
