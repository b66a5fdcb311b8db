"""A round of no-limit betting: whose turn it is, at what price, and who may raise."""

from games.engine.actions import Action, Legal
from games.engine.cards import Cards
from games.engine.player import Player
from games.engine.round import Round


class NoLimitRound(Round):
    def __init__(self, number: int, board: Cards, players: list[Player], least_bet: int) -> None:
        """`players` are those still in, from the first to act."""
        super().__init__(number, board, ())
        self.least_raise = least_bet
        self.last_aggressor: Player | None = None
        self.passed_over: list[Player] = []
        """Those who got no turn because nothing was left for them to decide."""
        self._still_in = players
        self._have_acted: set[Player] = set()

    def open(self, highest_bet: int = 0) -> None:
        """`highest_bet` is the big blind that was due, however little of it was paid."""
        self.highest_bet = highest_bet
        self.waiting.extend([player for player in self._still_in if player.money])
        self._pass_over_idle_turns()

    def legal_actions(self, player: Player) -> Legal:
        legal: dict[str, dict[str, int]]
        if faced := self.highest_bet - player.bet:
            legal = {"fold": {}, "call": {"amount": min(faced, player.money)}}
        else:
            legal = {"fold": {}, "check": {}}
        if not self.why_no_raise(player):
            all_in = player.bet + player.money
            least = min(self.highest_bet + self.least_raise, all_in)
            legal["raise" if self.highest_bet else "bet"] = {"min": least, "max": all_in}
        return legal

    def why_no_raise(self, player: Player) -> str:
        """Empty if the player may bet or raise."""
        faced = self.highest_bet - player.bet
        if player.money <= faced:
            return "a call takes all their money"
        if not self.can_be_outbid(player, self.highest_bet):
            return "nobody could call any more"
        # Since their last turn, short all-ins must add up to a full raise.
        if player in self._have_acted and faced < self.least_raise:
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
                player.put_in(action.amount)
            case "fold":
                self._fold(player)
            case _:
                self._raise_to(player, action.amount)
        self._pass_over_idle_turns()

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
        player.put_in(total - player.bet)
        self.least_raise = max(self.least_raise, total - self.highest_bet)
        self.highest_bet = total
        self.last_aggressor = player
        place = self._still_in.index(player)
        others = self._still_in[place + 1 :] + self._still_in[:place]
        self.close()
        self.waiting.extend(other for other in others if other.money)

    def _pass_over_idle_turns(self) -> None:
        """A player whose bet already covers all that any opponent has can only check."""
        waiting = self.waiting
        while waiting and not self.can_be_outbid(waiting[0], waiting[0].bet):
            self.passed_over.append(waiting.popleft())
