"""House rules: a user's subclass of `Rules`, from a file that was named on the command line.

`loading` runs the file, `declaration` checks its class, and `guard` watches its hooks. An `outline`
is all that is ever stored or sent, so no database, backup, upload or server can supply code.
"""

from games.house_rules.loading import is_file, load_rules, offer_rules
from games.house_rules.outline import Outline, is_loaded, outline_of, variant_from

__all__ = [
    "Outline",
    "is_file",
    "is_loaded",
    "load_rules",
    "offer_rules",
    "outline_of",
    "variant_from",
]
