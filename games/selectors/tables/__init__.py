"""The lobby, and a table's standings, ledger and chat."""
