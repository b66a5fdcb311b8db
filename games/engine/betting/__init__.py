"""Actions, blinds, betting rounds, the structures that limit a bet, and pots."""
