"""A hand of Hold'em, or of any variant of it, from the blinds to the last pot."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from games.engine.betting.actions import Action, ActionKind, Legal
from games.engine.betting.pots import Contributions, Pot, Share, Winners, pots_of
from games.engine.betting.round import BettingRound
from games.engine.cards.card import Cards
from games.engine.cards.deck import Deck
from games.engine.errors import IllegalActionError
from games.engine.events import (
    Awarded,
    Dealt,
    Event,
    Mucked,
    Posted,
    Returned,
    RoundBegan,
    Showed,
    event_of,
)
from games.engine.game import Game
from games.engine.player import Player
from games.engine.setup import Setup

if TYPE_CHECKING:
    from games.engine.variants.holdem import HoldemRules


class HoldemGame(Game):
    """The game with blinds. Its `rules` say which cards are dealt, what may be bet, and who wins.

    The showdown, each deal of the board and each award are separate calls of `advance`.
    """

    rules: "HoldemRules"
    round: BettingRound
    """The current betting round. It exists once the cards are dealt."""

    def __init__(
        self,
        players: Iterable[Player],
        deck: Deck,
        rules: "HoldemRules",
        setup: Setup,
        *,
        number: int = 1,
    ) -> None:
        super().__init__(players, deck, rules, setup, number=number)
        self._at = {player.seat: player for player in self.players}
        self._short_of_ante: list[Player] = []
        self._players_in_pots = 0
        self._unpaid: list[tuple[int, tuple[Share, ...]]] = []

    @property
    def can_run_twice(self) -> bool:
        """Whether the betting is over with cards to come, and no hand is turned up yet."""
        if self.to_act or self.had_showdown or not self.rounds or len(self.boards) > 1:
            return False
        remaining, to_come = self.remaining, self.rules.board_cards() - len(self.board)
        return len(remaining) > 1 and _is_all_in(remaining) and 0 < 2 * to_come <= len(self.deck)

    def run_twice(self) -> None:
        if not self.can_run_twice:
            raise IllegalActionError("only an all-in with cards to come can be run twice")
        self.setup = replace(self.setup, runs_twice=True)

    def default_action(self) -> Action:
        is_free = ActionKind.CHECK in self.legal_actions()
        return Action(ActionKind.CHECK if is_free else ActionKind.FOLD)

    def _legal_actions(self, player: Player) -> Legal:
        return self.round.legal_actions(player)

    def _why_not(self, player: Player, kind: ActionKind) -> str:
        return self.round.why_no_raise(player) if kind == ActionKind.RAISE else ""

    def _apply(self, player: Player, action: Action) -> list[Event]:
        self.round.carry_out(player, action)
        return [event_of(player.seat, action.kind, action.amount)]

    def _advance(self) -> list[Event]:
        if not self.rounds:
            return self._deal()
        if self._unpaid:
            return self._award_next()
        if self.setup.runs_twice and self.can_run_twice:
            self.boards *= 2
        remaining = self.remaining
        # This comes before uncalled bets are returned, which must not restart the betting.
        is_all_in = _is_all_in(remaining)
        events = self._gather_bets(remaining)
        is_contested = len(remaining) > 1
        has_cards_to_come = self.has_cards_to_come
        if is_contested and not self.had_showdown and (is_all_in or not has_cards_to_come):
            self.had_showdown = True
            return events + self._show_down(must_show=is_all_in or not self.rules.allows_mucking)
        if is_contested and has_cards_to_come:
            return [*events, self._deal_board(remaining)]
        self._unpaid = [
            (number, shares)
            for number, pot in reversed(list(enumerate(self.pots)))
            for shares in pot.split(self._winners_of(pot))
        ]
        return events + self._award_next()

    def _deal(self) -> list[Event]:
        self._deal_hole_cards()
        opens_after = self.setup.opens_after
        began = self._begin_round(sorted(self.players, key=lambda each: each.seat <= opens_after))
        self.boards *= self.setup.boards  # from the flop on
        posts = self._post_forced_bets()
        if not self.setup.is_bomb_pot:  # whose betting starts on the flop
            highest = max((blind.amount for blind in self.setup.blinds), default=0)
            self.round.open(self._pot_with_full_blinds(), highest)
        return [Dealt(self.number), began, *posts]

    def _pot_with_full_blinds(self) -> int:
        """Before the flop, pot limit counts a short or a dead blind as if it were paid in full."""
        blinds, small_seat = self.setup.blinds, self.setup.positions.small_blind
        is_small_dead = all(due.seat != small_seat for due in blinds)
        due = sum([due.amount for due in blinds]) + is_small_dead * self.rules.stakes.small_blind
        return due + sum([player.ante for player in self.players])

    def _post_forced_bets(self) -> list[Event]:
        """A player who is short of both pays the blind before the ante."""
        events: list[Event] = []
        for due in self.setup.blinds + self.setup.antes:
            player = self._at[due.seat]
            amount = min(due.amount, player.money)
            if due.kind == ActionKind.DEAD_BLIND:
                player.pay_dead_blind(amount)
            elif due.kind != ActionKind.ANTE:
                player.put_in(amount)
            else:
                player.pay_ante(amount)
                if amount < due.amount and self.setup.trims_antes:
                    self._short_of_ante.append(player)
            if amount:
                self.round.note(player, due.kind, amount)
                events.append(Posted(player.seat, due.kind, amount))
        return events

    def _deal_board(self, remaining: list[Player]) -> Event:
        began = self._begin_round(remaining)
        if not self.had_showdown:
            self.round.open(sum([pot.amount for pot in self.pots]))
        return began

    def _begin_round(self, players: list[Player]) -> Event:
        self._deal_street(players)
        self.round = BettingRound(len(self.rounds) + 1, self.boards, players, self.rules)
        self.rounds.append(self.round)
        return RoundBegan(len(self.rounds))

    def _gather_bets(self, remaining: list[Player]) -> list[Event]:
        """Returns what nobody called, and sweeps the rest into the pots."""
        if not self.round.highest_bet and len(remaining) == self._players_in_pots:
            return []  # nobody has bet or folded since the pots were made
        self._players_in_pots = len(remaining)
        bets = {player.bet for player in remaining}
        is_all_matched = len(remaining) > 1 and bets == {self.round.highest_bet}
        events = [] if is_all_matched and not self._short_of_ante else self._return_uncalled()
        for player in self.players:
            player.bet = 0
        self.round.highest_bet = 0
        kinds = [self._antes(), self._bets()] if self.setup.antes else [self._bets()]
        if dead := {player.seat: player.dead_blind for player in self.players if player.dead_blind}:
            # All who are still in can win the dead blinds, however short they are.
            kinds.append(Contributions(dead, {each.seat: max(dead.values()) for each in remaining}))
        self.pots = pots_of(kinds)
        return events

    def _return_uncalled(self) -> list[Event]:
        events: list[Event] = []
        is_ante_short = any(not player.has_folded for player in self._short_of_ante)
        antes, bets = self._antes() if is_ante_short else None, self._bets()
        for player in self.turn_order:
            of_bet = player.bet and bets.unmatched(player.seat)
            of_ante = antes.unmatched(player.seat) if antes else 0
            if of_bet or of_ante:
                player.take_back(of_bet=of_bet, of_ante=of_ante)
                self.round.note(player, ActionKind.UNCALLED, of_bet + of_ante)
                events.append(Returned(player.seat, of_bet + of_ante))
        return events

    def _bets(self) -> Contributions:
        paid = {
            player.seat: player.staked - player.ante - player.dead_blind for player in self.players
        }
        return Contributions(paid, {player.seat: paid[player.seat] for player in self.remaining})

    def _antes(self) -> Contributions:
        """Antes are dead money. Only a player who was short of the ante wins less of them."""
        paid = {player.seat: player.ante for player in self.players}
        most = max(paid.values())
        claims = {
            player.seat: player.ante if player in self._short_of_ante else most
            for player in self.remaining
        }
        return Contributions(paid, claims)

    def _show_down(self, *, must_show: bool) -> list[Event]:
        """The last aggressor shows first. A hand that is beaten in all its pots is mucked."""
        players = self.remaining
        aggressor = self.round.last_aggressor
        first = players.index(aggressor) if aggressor in players else 0
        return [
            self._show(player) if must_show or self._can_win(player) else self._muck(player)
            for player in players[first:] + players[:first]
        ]

    def _can_win(self, player: Player) -> bool:
        """Whether the hand would win any part of a pot from those that are shown so far."""
        for pot in self.pots:
            if player.seat in pot.seats:
                shown = self._shown_in(pot)
                for board in self.boards:
                    if _has_high(player, shown, board) or self._has_low(player, shown, board):
                        return True
        return False

    def _has_low(self, player: Player, rivals: list[Player], board: Cards) -> bool:
        if not (own := self.rules.low(player.cards, board)):
            return False
        return all(own >= low for each in rivals if (low := self.rules.low(each.cards, board)))

    def _best_of(self, players: list[Player]) -> Winners:
        high = self.rules.winners(players)
        low = self.rules.low_winners(players) if self.rules.has_low else []
        return Winners([each.seat for each in high], [each.seat for each in low])

    def _shown_in(self, pot: Pot) -> list[Player]:
        return [self._at[seat] for seat in pot.seats if self._at[seat].has_shown]

    def _show(self, player: Player) -> Event:
        player.show()
        self.round.note(player, ActionKind.SHOW)
        return Showed(player.seat)

    def _muck(self, player: Player) -> Event:
        self.round.note(player, ActionKind.MUCK)
        return Mucked(player.seat)

    def _winners_of(self, pot: Pot) -> list[Winners]:
        if len(pot.seats) == 1:
            return [Winners(pot.seats)]
        shown = self._shown_in(pot)
        seconds = [self._best_of([each.on(board) for each in shown]) for board in self.boards[1:]]
        return [self._best_of(shown), *seconds]

    def _award_next(self) -> list[Event]:
        """Pays one half of one board of one pot. The last side pot goes first."""
        events = self._award(*self._unpaid.pop(0))
        return events if self._unpaid else events + self._end()

    def _award(self, number: int, shares: tuple[Share, ...]) -> list[Event]:
        pot = self.pots[number]
        self.pots[number] = Pot(pot.amount, pot.seats, pot.shares + shares)
        for share in shares:
            winner = self._at[share.seat]
            winner.collect(share.amount)
            if winner not in self.winners:
                self.winners.append(winner)
        return [Awarded(each.seat, each.amount, number, each.half, each.board) for each in shares]


def _is_all_in(players: list[Player]) -> bool:
    """Whether too few of them have chips left for any more betting."""
    return len([player for player in players if player.money]) < 2


def _has_high(player: Player, rivals: list[Player], board: Cards) -> bool:
    own = player.hand_with(board)
    return not any(own < each.hand_with(board) for each in rivals)
