"""Odds for pages and programs."""

from games.engine import Viewer, rules_named, seen_by
from games.formats.record import Json, cards_json
from games.review.equity import Equities, Matchup, equities_in
from games.services.tables.state import TableState


def open_matchup(state: TableState) -> Matchup | None:
    """A running game's matchup, if everybody can see every hand that can still win."""
    game = state.record
    if game is None or game.is_over or (game.had_showdown and len(game.board) == 5):
        return None
    if not (game.rules.open_cards or game.had_showdown):  # most updates stop here, before the copy
        return None
    seen = seen_by(Viewer(open_cards=game.rules.open_cards), game)
    # Odds depend only on the variant, whose name is all that other servers are sent.
    matchup = Matchup.of(rules_named(game.rules.name), seen.players, seen.board)
    return matchup if len(matchup.hands) > 1 and not matchup.strangers else None


def odds_message(game: int, matchup: Matchup) -> Json:
    """This is the slow part. Keep it off the event loop and the dealer's thread."""
    odds = odds_json(equities_in(matchup))
    return {"type": "odds", "game": game, "board": cards_json(matchup.board), **odds}


def odds_json(equities: Equities) -> Json:
    return {
        "exact": not equities.is_estimate,
        "seats": [
            {
                "seat": seat,
                "share": round(share, 6),
                "outs": cards_json(equities.outs.get(seat, ())),
            }
            for seat, share in equities.shares.items()
        ],
    }
