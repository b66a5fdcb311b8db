"""Plays a hand as its file has it: the engine's betting and pots, with the file's cards."""

from collections import Counter
from dataclasses import replace

from games.engine import (
    Action,
    ActionKind,
    ActionRecord,
    Event,
    GameRecord,
    HandRecord,
    HoldemGame,
    Player,
    PlayerRecord,
    PokerError,
    Pot,
    RoundRecord,
    Winners,
)
from games.formats.phh.dealing import known_cards, rules_and_setup
from games.formats.phh.hand import Step, Verb, WrittenHand, error_at
from games.formats.phh.sections import PhhError


class WrittenGame(HoldemGame):
    def __init__(self, hand: WrittenHand) -> None:
        self.known = known_cards(hand)
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        """Warnings about who won, which matter only if the file records no result."""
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
        self._legal = None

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
        whole = super().record()
        return replace(
            whole,
            players=tuple(map(self._as_known, whole.players)),
            rounds=tuple(map(self._round_as_known, whole.rounds)),
            highest_bet=0,
        )

    def _in_words(self, amount: int) -> str:
        return self.rules.chip.digits(amount)

    def _deal(self) -> list[Event]:
        """Some rooms let a raise over a straddle be as small as the big blind."""
        events = super()._deal()
        self.round.min_raise = self.rules.stakes.big_blind
        return events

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
            for seat in live:
                if not self._at[seat].has_shown:
                    self._doubt(f"p{seat}'s hand is never shown, so it loses to one that is known")
                elif seat in self.known.shown_blank:
                    self._doubt(f"p{seat}'s hand is known only from the deal")
            return super()._winners_of(pot)
        return []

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

        return RoundRecord(round_.number, (board,), tuple(map(action_as_known, round_.actions)))


def play(hand: WrittenHand) -> WrittenGame:
    game = WrittenGame(hand)
    game.advance()
    cards_dealt: Counter[int] = Counter()
    size, in_words = hand.rules.hole_cards, game.known.hand_size
    for step in hand.steps:
        try:
            if step.verb == Verb.DEAL_HAND:
                cards_dealt[step.seat] += len(step.cards)
                if cards_dealt[step.seat] > size:
                    raise PhhError(f"a hand has {in_words}, not {cards_dealt[step.seat]}")
            elif cards_dealt.total() < size * len(game.players):
                short = next(each for each in game.players if cards_dealt[each.seat] < size)
                raise PhhError(f"{short.name} has yet to be dealt {in_words}")
            else:
                _take(game, step, int(step.amount * hand.scale))
        except PokerError as error:
            raise error_at(step.position, step.text, error) from None
    game.settle()
    return game


def _take(game: WrittenGame, step: Step, amount: int) -> None:
    if step.verb == Verb.DEAL_BOARD:
        return _deal_board(game, len(step.cards))
    player = game.players[step.seat - 1]
    if step.verb in (Verb.SHOW, Verb.MUCK):
        return _require_showdown(game, player)
    if player in game.round.passed_over and len(game.remaining) > 1:
        if step.verb == Verb.CHECK_OR_CALL:  # a needless check is not recorded
            return game.round.passed_over.remove(player)
        game.recall(player)
    _require_turn(game, player)
    game.act(_action(game, player, step, amount))
    return None


def _deal_board(game: WrittenGame, n_cards: int) -> None:
    if game.to_act:
        raise PhhError(f"{game.to_act.name} has yet to act")
    if len(game.remaining) < 2:
        raise PhhError("the hand is over, as all but one have folded")
    if not game.has_cards_to_come:
        raise PhhError("the board has its five cards already")
    played = len(game.rounds)
    street, due = game.rules.streets[played]
    if n_cards != due:
        raise PhhError(f"the {street} is {due} card{'s' * (due > 1)}, not {n_cards}")
    while len(game.rounds) == played:
        game.advance()


def _require_showdown(game: WrittenGame, player: Player) -> None:
    """Some rooms turn a hand up as soon as its player has no more decisions."""
    if game.to_act and not player.has_folded and player.money:
        raise PhhError(f"{game.to_act.name} has yet to act")
    if not (game.is_betting_over or player.has_folded or not player.money):
        raise PhhError("hands are shown when the betting is over, and there are rounds to come")


def _require_turn(game: WrittenGame, player: Player) -> None:
    if game.to_act is player:
        return
    if player.has_folded:
        raise PhhError(f"{player.name} has folded")
    if not player.money:
        raise PhhError(f"{player.name} is all-in")
    if game.to_act:
        raise PhhError(f"it is {game.to_act.name}'s turn, not {player.name}'s")
    if game.is_betting_over:
        raise PhhError("the betting is over")
    street = game.rules.streets[len(game.rounds)]
    raise PhhError(f"this round is over, and the {street.name} comes next")


def _action(game: WrittenGame, player: Player, step: Step, amount: int) -> Action:
    if step.verb == Verb.FOLD:
        return Action(ActionKind.FOLD)
    highest = game.round.highest_bet
    check_or_call = Action(ActionKind.CALL if player.bet < highest else ActionKind.CHECK)
    if step.verb == Verb.CHECK_OR_CALL:
        return check_or_call

    # Some rooms write down as a raise what can only be a call. The money ends up the same.
    all_in = player.bet + player.money
    is_unanswerable = highest < amount <= all_in and not game.round.can_be_outbid(player, highest)
    if is_unanswerable or amount == all_in <= highest:
        game.warnings.append(
            f"action {step.position} ('{step.text}') counts as a {check_or_call.kind}"
        )
        return check_or_call
    return Action(ActionKind.RAISE if highest else ActionKind.BET, amount)
