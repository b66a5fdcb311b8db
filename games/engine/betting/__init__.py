"""Actions, blinds, betting rounds, and the structures that limit a bet."""
