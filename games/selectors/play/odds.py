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
    if game.rules.is_house:
        return None
    if not (game.rules.open_cards or game.had_showdown):  # most updates stop here, before the copy
        return None
    seen = seen_by(Viewer(open_cards=game.rules.open_cards), game)
    # Odds depend only on the variant, whose name is all that other servers are sent.
    matchup = Matchup.of(rules_named(game.rules.name), seen.players, seen.boards)
    return matchup if len(matchup.hands) > 1 and not matchup.strangers else None


def odds_message(game: int, matchup: Matchup) -> Json:
    """This is the slow part. Keep it off the event loop and the dealer's thread."""
    odds = odds_json(equities_in(matchup))
    return {"type": "odds", "game": game, "board": cards_json(matchup.boards[0]), **odds}


def odds_json(equities: Equities) -> Json:
    seats = []
    for seat in equities.shares:
        boards = [_share_and_outs(each, seat) for each in equities.by_board]
        seats.append(
            {
                "seat": seat,
                **_share_and_outs(equities, seat),
                **({"boards": boards} if boards else {}),
            }
        )
    return {"exact": not equities.is_estimate, "seats": seats}


def _share_and_outs(equities: Equities, seat: int) -> Json:
    outs = cards_json(equities.outs.get(seat, ()))
    return {"share": round(equities.shares[seat], 6), "outs": outs}
