"""A round in which bets must be matched: whose turn it is, what a call costs, who may raise."""

from typing import TYPE_CHECKING

from games.engine.betting.actions import Action, Legal
from games.engine.cards.card import Cards
from games.engine.player import Player
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.variants.holdem import HoldemRules


class BettingRound(Round):
    def __init__(
        self, number: int, boards: tuple[Cards, ...], players: list[Player], rules: "HoldemRules"
    ) -> None:
        """`players` are those still in, from the first to act."""
        super().__init__(number, boards, ())
        self._rules, self.betting = rules, rules.betting
        self.min_raise = self.betting.min_bet(number, rules.stakes.big_blind)
        self.last_full_bet = 0
        """The highest bet, not counting short all-ins on top of it."""
        self.last_aggressor: Player | None = None
        self.passed_over: list[Player] = []
        """The players who got no turn, because no opponent could bet more than they had."""
        self._still_in = players
        self._have_acted: set[Player] = set()
        self._full_bets = 0
        self._is_capped = False

    def open(self, pot: int, highest_bet: int = 0) -> None:
        """Both amounts count the blinds as they were due, however little of them was paid."""
        self.pot = pot
        self.highest_bet = self.last_full_bet = highest_bet
        self._full_bets = highest_bet // self.min_raise  # the big blind is a bet
        self.min_raise = self.betting.min_raise_over(highest_bet, self.min_raise)
        self.waiting.extend([player for player in self._still_in if player.money])
        self._skip_pointless_turns()

    def legal_actions(self, player: Player) -> Legal:
        legal: dict[str, dict[str, int]]
        if faced := self.highest_bet - player.bet:
            legal = {"fold": {}, "call": {"amount": min(faced, player.money)}}
        else:
            legal = {"fold": {}, "check": {}}
        if not self.why_no_raise(player):
            least, most = self._rules.bet_limits(player, self)
            if most:
                legal["raise" if self.highest_bet else "bet"] = self.totals(player, least, most)
        return legal

    def why_no_raise(self, player: Player) -> str:
        """Empty if the player may bet or raise."""
        faced = self.highest_bet - player.bet
        if player.money <= faced:
            return "a call takes their whole stack"
        if not self.can_be_outbid(player, self.highest_bet):
            return "nobody could call any more"
        if self._is_capped:
            return "the betting is capped"
        # Since their last turn, short all-ins must add up to a full raise.
        if player in self._have_acted and not self.betting.is_full_raise(faced, self.min_raise):
            return "an all-in of less than a full raise does not reopen the betting"
        return ""

    def can_be_outbid(self, player: Player, amount: int) -> bool:
        """Whether any opponent has more than this to bet in the round."""
        for other in self._still_in:
            if other.bet + other.money > amount and other is not player:
                return True
        return False

    def carry_out(self, player: Player, action: Action) -> None:
        self._have_acted.add(player)
        match action.kind:
            case "check":
                pass
            case "call":
                self.put_in(player, action.amount)
            case "fold":
                self._fold(player)
            case _:
                self._raise_to(player, action.amount)
        self._skip_pointless_turns()

    def recall(self, player: Player) -> None:
        """Gives a turn to a player who was passed over, as some card rooms do."""
        self.passed_over.remove(player)
        self.waiting.appendleft(player)

    def _fold(self, player: Player) -> None:
        player.fold()
        self._still_in.remove(player)
        if len(self._still_in) == 1:
            self.close()

    def _raise_to(self, player: Player, total: int) -> None:
        self.put_in(player, total - player.bet)
        place = self._still_in.index(player)
        others = self._still_in[place + 1 :] + self._still_in[:place]
        self.close()
        self.waiting.extend(other for other in others if other.money)
        if player.money:  # only an all-in can be too short to reopen the betting
            self._have_acted = {player}
        if self.betting.is_full_raise(total - self.last_full_bet, self.min_raise):
            self.last_full_bet = total
            self._full_bets += 1
            self._is_capped = self.betting.is_capped(self._full_bets, 1 + len(self.waiting))
        self.min_raise = max(self.min_raise, total - self.highest_bet)
        self.highest_bet = total
        self.last_aggressor = player

    def _skip_pointless_turns(self) -> None:
        """A player whose bet already covers all that any opponent has can only check."""
        waiting = self.waiting
        while waiting and not self.can_be_outbid(waiting[0], waiting[0].bet):
            self.passed_over.append(waiting.popleft())
