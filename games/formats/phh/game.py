"""Hold'em as a file has it: the engine's betting and pots, with the file's cards and showdown."""

from dataclasses import replace

from games.engine import (
    ActionRecord,
    Event,
    GameRecord,
    HandRecord,
    HoldemGame,
    Player,
    PlayerRecord,
    Pot,
    RoundRecord,
)
from games.formats.phh.dealing import known_cards, rules_and_setup
from games.formats.phh.fields import WrittenHand
from games.formats.phh.steps import Verb


class WrittenGame(HoldemGame):
    def __init__(self, hand: WrittenHand) -> None:
        self.known = known_cards(hand)
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        """Warnings about who won, which matter only if the file does not say."""
        self._names, self._steps = hand.names, hand.steps
        # Until the record is made, players go by the names that the actions use.
        players = [Player(seat, f"p{seat}", stack) for seat, stack in enumerate(hand.stacks, 1)]
        super().__init__(players, self.known.deck(), *rules_and_setup(hand))

    @property
    def is_betting_over(self) -> bool:
        has_money = [player for player in self.remaining if player.money]
        is_all_in = self.had_showdown or len(has_money) < 2
        return not self.to_act and (is_all_in or not self.has_cards_to_come)

    def recall(self, player: Player) -> None:
        self.round.recall(player)
        self._on_offer = None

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
            high, low = self._winners_of(pot)
            if high:
                self._award(number, high, low)
        for seat in self.known.shown:  # those who had folded, or whom nobody called
            self._at[seat].show()
        self._end()

    def record(self) -> GameRecord:
        """Without the stand-in cards, or anything that follows from them."""
        whole = super().record()
        return replace(
            whole,
            players=tuple(map(self._as_known, whole.players)),
            rounds=tuple(map(self._round_as_known, whole.rounds)),
            highest_bet=0,
        )

    def _in_words(self, amount: int) -> str:
        return self.rules.chip.digits(amount)

    def _show_down(self, *, must_show: bool) -> list[Event]:
        still_in = {player.seat: player for player in self.remaining}
        is_silent = not any(step.verb in (Verb.SHOW, Verb.MUCK) for step in self._steps)
        if must_show and is_silent and all(map(self.known.knows_hand, still_in)):
            return super()._show_down(must_show=True)  # an all-in turns them up, unwritten
        return [
            self._show(still_in[seat]) if verb == Verb.SHOW else self._muck(still_in[seat])
            for seat, verb in self.known.showdown.items()
            if seat in still_in
        ]

    def _winners_of(self, pot: Pot) -> tuple[list[int], list[int]]:
        """Nobody, where the file does not decide it."""
        mucked = [seat for seat in self.known.mucked if seat in pot.seats]
        live = [seat for seat in pot.seats if seat not in mucked] or mucked[-1:]
        if len(live) == 1:
            return live, []
        if not (self.had_showdown and self.known.knows_board):
            self._doubt("the hand is unfinished, so the stacks of those still in are unknown")
        elif not self._shown_in(pot):
            self._doubt("nobody shows a hand, so the stacks of those still in are unknown")
        else:
            for seat in live:
                if not self._at[seat].has_shown:
                    self._doubt(f"p{seat}'s hand is never shown, so it loses to one that is known")
                elif seat in self.known.shown_blank:
                    self._doubt(f"p{seat}'s hand is known only from the deal")
            return super()._winners_of(pot)
        return [], []

    def _doubt(self, warning: str) -> None:
        if warning not in self.doubts:
            self.doubts.append(warning)

    def _as_known(self, player: PlayerRecord) -> PlayerRecord:
        hand = player.hand if self.known.knows_hand(player.seat) else None
        if hand and None in self.known.board:
            hand = HandRecord.of(hand.cards, self.rules.hand(hand.cards, ()))
        return replace(player, name=self._names[player.seat - 1], hand=hand, bet=0)

    def _round_as_known(self, round_: RoundRecord) -> RoundRecord:
        board = tuple(filter(None, self.known.board[: len(round_.board)]))

        def action_as_known(action: ActionRecord) -> ActionRecord:
            is_known = board == round_.board and self.known.knows_hand(action.seat)
            return action if is_known else replace(action, rank=None)

        return RoundRecord(round_.number, board, tuple(map(action_as_known, round_.actions)))
