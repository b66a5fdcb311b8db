"""What a written hand says was dealt and shown."""

from games.engine import ALL_CARDS, Card, Cards, PokerError, require_distinct
from games.engine.showdown import check_deal
from games.formats.reading.hand import TURNS, HistoryError, Step, Verb, WrittenHand

_NUMBERS = ("no", "one", "two", "three", "four", "five")


class KnownCards:
    """Read ahead, since a hand that is dealt face down may be shown at the end."""

    def __init__(self, hand: WrittenHand) -> None:
        self.rules = hand.rules
        self.hands: dict[int, list[Card]] = {player.seat: [] for player in hand.players}
        self.board: list[Card | None] = []
        self.showdown: dict[int, Verb] = {}
        """Whether each seat showed or mucked, in the order in which it happened."""
        self.shown_blank: list[int] = []
        """The seats that show `??` for a card that is known from the deal, as some rooms write."""
        self._aliases = {player.seat: player.alias for player in hand.players}
        self._seen: list[Card] = []
        for step in hand.steps:
            try:
                if step.verb not in TURNS:
                    self._add(step)
            except PokerError as error:
                raise HistoryError(f"{step.place}: {error}") from None
        self.second_board = tuple(hand.second_board)
        self.n_shared = 0 if hand.setup.boards > 1 else self._count_shared()
        """How many cards the two boards have in common."""
        self._see(list(self.second_board[self.n_shared :]))
        if self.second_board and len(self.second_board) != len(self.board):
            raise HistoryError("the two boards have different numbers of cards")

    @property
    def shown(self) -> list[int]:
        return [seat for seat, verb in self.showdown.items() if verb == Verb.SHOW]

    @property
    def mucked(self) -> list[int]:
        return [seat for seat, verb in self.showdown.items() if verb == Verb.MUCK]

    @property
    def hand_size(self) -> str:
        return f"{_NUMBERS[self.rules.hole_cards]} cards"

    @property
    def knows_board(self) -> bool:
        return len(self.board) == self.rules.board_cards() and all(self.board)

    def knows_hand(self, seat: int) -> bool:
        return len(self.hands[seat]) == self.rules.hole_cards

    def boards(self, n_cards: int) -> tuple[Cards, ...]:
        """Spare cards stand in for the unknown ones. They decide nothing, and are not recorded."""
        spares = (card for card in self.rules.deck if card not in self._seen)
        first = tuple([card or next(spares) for card in self.board[:n_cards]])
        is_split = self.second_board and n_cards > self.n_shared
        return (first, self.second_board[:n_cards]) if is_split else (first,)

    def _count_shared(self) -> int:
        pairs = enumerate(zip(self.board, self.second_board, strict=False))
        return next((place for place, (first, second) in pairs if first != second), 0)

    def _add(self, step: Step) -> None:
        known = [card for card in step.cards if card]
        if step.verb == Verb.DEAL_BOARD:
            self.board += step.cards
        elif step.verb == Verb.DEAL_HAND:
            self.hands[step.seat] += known
        elif step.verb == Verb.SHOW:
            known = self._add_show(step, known)
        else:
            self.showdown.setdefault(step.seat, Verb.MUCK)
        self._see(known)

    def _see(self, cards: list[Card]) -> None:
        if cards:
            self._seen += cards
            require_distinct(self._seen)
            if len(self.rules.deck) < len(ALL_CARDS):
                check_deal(self.rules, (), (), dead=cards)

    def _add_show(self, step: Step, known: list[Card]) -> list[Card]:
        """Returns the cards that were not known before."""
        size = self.rules.hole_cards
        if len(step.cards) > size:
            raise HistoryError(f"a hand has {self.hand_size}, not {len(step.cards)}")
        require_distinct(known)
        hand = self.hands[step.seat]
        new = [card for card in known if card not in hand]
        if len(hand) + len(new) > size:
            raise HistoryError(f"{self._aliases[step.seat]} was dealt {''.join(map(str, hand))}")
        hand += new
        if len(hand) == size:
            self.showdown.setdefault(step.seat, Verb.SHOW)
            if step.cards and len(known) < size:
                self.shown_blank.append(step.seat)
        return new
