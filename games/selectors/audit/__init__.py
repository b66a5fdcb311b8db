"""Checks what is stored: `replay` plays each game again, and `books` follows the money and stats.

No finding names a card or a rank, so an audit tells nobody what a table hides.
"""

from games.selectors.audit.finding import Finding
from games.selectors.audit.tables import TableAudit, audit, audit_tables
from games.selectors.audit.tournaments import audit_tournaments

__all__ = ["Finding", "TableAudit", "audit", "audit_tables", "audit_tournaments"]
