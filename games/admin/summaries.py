"""A finished game in a line, with only the cards that the admin may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from games.engine import Amount, Card, GameRecord
from games.formats.money import net_of
from games.formats.wording import Win, wins_of
from games.models import Game
from games.selectors.history.games import finished_games, record_for_admin


@dataclass(frozen=True)
class Summary:
    row: Game
    record: GameRecord

    @property
    def wins(self) -> list[tuple[Win, Amount | None]]:
        """Each with the winner's net."""
        return [(win, net_of(self.record, win.player)) for win in wins_of(self.record)]

    @property
    def winning_hand(self) -> str:
        """The best, which won the main pot."""
        if not self.record.main_winners:
            return ""
        hand = self.record.main_winners[0].hand
        name = hand.description.capitalize() if hand else "Not shown"
        return f"{name} (main pot)" if any(win.pots for win, _ in self.wins) else name

    @property
    def winning_cards(self) -> set[Card]:
        hands = (each.hand for each in self.record.main_winners if each.hand)
        return {card for hand in hands for card in hand.best_five}

    @property
    def pot(self) -> Amount:
        return self.record.chip.dollars(self.record.staked)

    @property
    def rake(self) -> Amount:
        return self.record.chip.dollars(self.record.rake)


def games_to_list() -> QuerySet[Game]:
    # A join would let SQLite start from the tables, and sort all their games.
    return finished_games().prefetch_related("table").defer("source", "deck")


def summaries(games: Iterable[Game]) -> list[Summary]:
    return [Summary(game, record_for_admin(game)) for game in games]
