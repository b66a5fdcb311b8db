"""Plays a hand as its file has it: the engine's betting and pots, with the file's cards."""

from collections.abc import Iterable

from games.engine import (
    ActionRecord,
    Deck,
    Event,
    GameRecord,
    HandRecord,
    HoldemGame,
    Player,
    PlayerRecord,
    Pot,
    RoundRecord,
    Winners,
)
from games.formats.reading.cards import KnownCards
from games.formats.reading.hand import Verb, WrittenHand


class WrittenGame(HoldemGame):
    def __init__(self, hand: WrittenHand) -> None:
        self.known = KnownCards(hand)
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        """Warnings about who won, which matter only if the file records no result."""
        self._names, self._steps = {each.seat: each.name for each in hand.players}, hand.steps
        # Until the record is made, players go by the names that the actions use.
        players = [Player(each.seat, each.alias, each.stack) for each in hand.players]
        super().__init__(players, Deck([]), hand.rules, hand.setup)

    @property
    def is_betting_over(self) -> bool:
        has_money = [player for player in self.remaining if player.money]
        is_all_in = self.had_showdown or len(has_money) < 2
        return not self.to_act and (is_all_in or not self.has_cards_to_come)

    def at(self, seat: int) -> Player:
        return self._at[seat]

    def end_betting(self) -> None:
        """Turns up the hands with cards to come, as at an all-in, though stacks may be left."""
        self._gather_bets(self.remaining)
        self.had_showdown = True
        self._show_down(must_show=True)

    def settle(self) -> None:
        """Ends the game where its file does, and awards the pots that are decided."""
        is_contested = len(self.remaining) > 1
        if self.to_act:
            self.round.close()
            self.pots = [Pot(self.pot, tuple(player.seat for player in self.remaining))]
        elif self.is_betting_over and is_contested and not self.had_showdown:
            self.advance()
        else:
            self._gather_bets(self.remaining)
        for number, pot in enumerate(self.pots):
            if winners := self._winners_of(pot):
                for shares in pot.split(winners):
                    self._award(number, shares)
        for seat in self.known.shown:  # includes players who folded, or whom nobody called
            self._at[seat].show()
        self._end()

    def record(self) -> GameRecord:
        """Leaves out the spare cards that replaced unknown ones, and the ranks that they made."""
        for player in self.players:
            player.name, player.bet = self._names[player.seat], 0
        self.round.highest_bet = 0
        whole = super().record()
        if all(self.known.board):
            return whole
        return whole._replace(
            players=tuple(map(self._without_board, whole.players)),
            rounds=tuple(map(self._round_as_known, whole.rounds)),
        )

    def _in_words(self, amount: int) -> str:
        return self.rules.chip.digits(amount)

    def _deal(self) -> list[Event]:
        """Some rooms let a raise over a straddle be as small as the big blind."""
        events = super()._deal()
        self.round.min_raise = self.rules.stakes.big_blind
        return events

    def _deal_hole_cards(self) -> None:
        for player in self.players:
            is_known = self.known.knows_hand(player.seat)
            player.take_cards(tuple(self.known.hands[player.seat]) if is_known else (), self.rules)

    def _deal_street(self, still_in: Iterable[Player]) -> None:
        n_cards = len(self.board) + self.rules.streets[len(self.rounds)].cards
        self.boards = self.known.boards(n_cards)
        for player in still_in:
            player.board = self.board

    def _show_down(self, *, must_show: bool) -> list[Event]:
        still_in = {player.seat: player for player in self.remaining}
        is_silent = not any(step.verb in (Verb.SHOW, Verb.MUCK) for step in self._steps)
        if must_show and is_silent and all(map(self.known.knows_hand, still_in)):
            return super()._show_down(must_show=True)  # all-in hands are always shown
        return [
            self._show(still_in[seat]) if verb == Verb.SHOW else self._muck(still_in[seat])
            for seat, verb in self.known.showdown.items()
            if seat in still_in
        ]

    def _winners_of(self, pot: Pot) -> list[Winners]:
        """Empty if the file does not decide the pot."""
        mucked = [seat for seat in self.known.mucked if seat in pot.seats]
        live = [seat for seat in pot.seats if seat not in mucked] or mucked[-1:]
        is_dealt_out = self.had_showdown and self.known.knows_board
        if len(live) == 1:  # a hand that is shown may win with its low as well
            is_shown = is_dealt_out and self._shown_in(pot)
            return super()._winners_of(pot) if is_shown else [Winners(live)]
        if not is_dealt_out:
            self._doubt("the hand is unfinished, so the stacks of those still in are unknown")
        elif not self._shown_in(pot):
            self._doubt("nobody shows a hand, so the stacks of those still in are unknown")
        else:
            for player in map(self.at, live):
                whose = f"{player.name}'s hand"
                if not player.has_shown:
                    self._doubt(f"{whose} is never shown, so it loses to one that is known")
                elif player.seat in self.known.shown_blank:
                    self._doubt(f"{whose} is known only from the deal")
            return super()._winners_of(pot)
        return []

    def _doubt(self, warning: str) -> None:
        if warning not in self.doubts:
            self.doubts.append(warning)

    def _without_board(self, player: PlayerRecord) -> PlayerRecord:
        if not (hand := player.hand):
            return player
        return player._replace(hand=HandRecord.of(hand.cards, self.rules.hand(hand.cards, ())))

    def _round_as_known(self, round_: RoundRecord) -> RoundRecord:
        board = tuple(filter(None, self.known.board[: len(round_.board)]))

        def action_as_known(action: ActionRecord) -> ActionRecord:
            return action if board == round_.board else action._replace(rank=None)

        return RoundRecord(round_.number, (board,), tuple(map(action_as_known, round_.actions)))
