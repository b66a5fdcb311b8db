"""Writes games in PokerStars' text format, which trackers and solvers read."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from games.engine import (
    FIXED_LIMIT,
    TOURNAMENT_CHIPS,
    UNKNOWN_MONEY,
    ActionKind,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    RoundRecord,
    account_of,
    format_cards,
)
from games.engine.chip import SIGNS
from games.formats.exported import ExportedGame
from games.formats.pokerstars.names import hand_name, safe_name

GAMES = {
    "holdem": "Hold'em",
    "omaha": "Omaha",
    "omaha5": "5 Card Omaha",
    "omaha_hi_lo": "Omaha Hi/Lo",
    "short_deck": "6+ Hold'em",
}
BETTING = {"no_limit": "No Limit", "pot_limit": "Pot Limit", "fixed_limit": "Limit"}
_POSTS = {
    ActionKind.ANTE: "the ante",
    ActionKind.SMALL_BLIND: "small blind",
    ActionKind.BIG_BLIND: "big blind",
    ActionKind.POST: "big blind",
    ActionKind.STRADDLE: "straddle",
    ActionKind.DEAD_BLIND: "small blind",
}
_RUNS = ("FIRST ", "SECOND ")
_ALL_IN = " and is all-in"
_NUMERALS = {"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def obstacle(game: GameRecord) -> str:
    """The format has no betting on two boards, nor what an imported game may leave unknown."""
    if game.setup.boards > 1:
        return "a double board"
    if any(player.money_before == UNKNOWN_MONEY for player in game.players):
        return "an unknown stack"
    is_finished = game.had_showdown or len(game.still_in) == 1
    if not (is_finished and all(pot.shares for pot in game.pots)):
        return "no result"
    n_dealt = sum(street.cards for street in game.rules.streets[: len(game.rounds)])
    return "" if len(game.board) == n_dealt else "an unknown community card"


def write(games: Iterable[ExportedGame]) -> Iterator[str]:
    return ("\n".join(_History(game).lines()) + "\n\n\n\n" for game in games)


class _History:
    def __init__(self, exported: ExportedGame) -> None:
        self.exported = exported
        self.game = exported.record
        self.setup, self.chip = self.game.setup, self.game.chip
        self.names = {player.seat: safe_name(player.name) for player in self.game.players}
        self.rounds, self.awards = account_of(self.game)
        self.moves = [move for _, moves in self.rounds for move in moves]
        self.last_rounds = {
            action.seat: round_.number for round_ in self.game.rounds for action in round_.actions
        }
        self.bettors = {
            move.player.seat
            for move in self.moves
            if move.paid and move.action.kind != ActionKind.ANTE
        }
        self.hero = self._hero()
        self.runs = dict(enumerate(_RUNS if self.game.was_run_twice else [""]))
        """By board, the word that starts its headings."""

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        if self.hero:
            yield f"Dealt to {self.names[self.hero.seat]}{_cards_of(self.hero)}"
        for round_, moves in self.rounds:
            if len(round_.boards) == 1:
                yield from self._street(round_, 0)
                yield from self._betting(moves)
        for board, run in self.runs.items():
            for round_ in self.game.rounds:
                if len(round_.boards) > 1:
                    yield from self._street(round_, board, run)
        yield from self._ending()
        yield from self._summary()

    def _street(self, round_: RoundRecord, board: int, run: str = "") -> Iterator[str]:
        if cards := round_.boards[board]:
            name, n_new = self.game.rules.streets[round_.number - 1]
            parts = (f"[{format_cards(each)}]" for each in (cards[:-n_new], cards[-n_new:]) if each)
            yield f"*** {run}{name.upper()} *** {' '.join(parts)}"

    def _heading(self) -> Iterator[str]:
        """The first two lines are those by which a tracker files the hand."""
        exported, table, rules = self.exported, self.exported.table, self.game.rules
        assert rules.betting
        name = f"{GAMES[rules.name]} {BETTING[rules.betting.name]}"
        low, high = rules.stakes.small_blind, rules.stakes.big_blind
        if rules.betting == FIXED_LIMIT:  # its stakes are the two sizes of bet
            low, high = high, 2 * high
        stakes, currency = f"{self._money(low)}/{self._money(high)}", rules.chip.currency
        place = f"'{safe_name(table.name)}' {table.n_player}-max"
        if exported.level or currency == TOURNAMENT_CHIPS:
            number, level = exported.id - self.game.number, _roman(exported.level or 1)
            kind = f"Tournament #{number}, 0+0 {name} - Level {level} ({stakes})"
            place = f"'{number} 1' {table.n_player}-max"
        elif currency in SIGNS:
            kind = f" {name} ({stakes} {currency})"
        else:
            kind, place = f" {name} ({stakes})", f"{place} (Play Money)"
        # Trackers read the last time as Eastern, whatever zone it names.
        eastern = exported.started_at.astimezone(ZoneInfo("America/New_York"))
        times = f"{_time(exported.started_at)} UTC [{_time(eastern)} ET]"
        yield f"PokerStars Hand #{exported.id}: {kind} - {times}"
        yield f"Table {place} Seat #{self.setup.positions.button} is the button"
        for player in self.game.players:
            money = self._money(player.money_before)
            yield f"Seat {player.seat}: {self.names[player.seat]} ({money} in chips)"

    def _posts(self) -> Iterator[str]:
        """The format has the antes first, although our players pay them last."""
        forced = [move for move in self.moves if move.action.kind in _POSTS]
        forced.sort(key=lambda move: move.action.kind != ActionKind.ANTE)
        posts = {(move.player.seat, move.action.kind): move.paid for move in forced}
        money = {player.seat: player.money_before for player in self.game.players}
        for (seat, kind), paid in posts.items():
            name = _POSTS[kind]
            if kind == ActionKind.DEAD_BLIND and (seat, ActionKind.POST) in posts:
                continue
            if kind == ActionKind.POST and (dead := posts.get((seat, ActionKind.DEAD_BLIND))):
                name, paid = "small & big blinds", paid + dead
            money[seat] -= paid
            all_in = "" if money[seat] else _ALL_IN
            yield f"{self.names[seat]}: posts {name} {self._money(paid)}{all_in}"

    def _hero(self) -> PlayerRecord | None:
        """The tracker's user: the viewer or, in an imported game, the player who saved the file."""
        known = [each for each in self.game.players if each.hand]
        if not self.exported.table.is_imported:
            return next((each for each in known if each.seat == self.exported.own_seat), None)
        unshown = [each for each in known if not each.has_shown]
        return unshown[0] if len(unshown) == 1 and len(known) < len(self.game.players) else None

    def _lies_open(self, player: PlayerRecord) -> bool:
        """Only the hero may have a `Dealt to` line, so other known cards are written as shown."""
        return player.has_shown or bool(player.hand and player is not self.hero)

    def _betting(self, moves: list[Move]) -> Iterator[str]:
        bets: dict[int, int] = {}
        for move in moves:
            kind, name = move.action.kind, self.names[move.player.seat]
            if kind.is_decision:
                decision = self._decision(move, bets.values())
                yield f"{name}: {decision}{_ALL_IN if move.is_all_in else ''}"
            elif kind == ActionKind.UNCALLED:
                yield f"Uncalled bet ({self._money(move.action.amount)}) returned to {name}"
            bets[move.player.seat] = move.bet

    def _decision(self, move: Move, earlier_bets: Iterable[int]) -> str:
        kind, amount = move.action.kind, move.action.amount
        if kind == ActionKind.RAISE:
            by = amount - max(earlier_bets, default=0)
            return f"raises {self._money(by)} to {self._money(amount)}"
        if kind == ActionKind.FOLD and self._lies_open(move.player):
            return f"folds{_cards_of(move.player)}"
        return f"{kind}s {self._money(amount)}" if amount else f"{kind}s"

    def _ending(self) -> Iterator[str]:
        game = self.game
        if not game.had_showdown:
            yield from self._collections(0)
            yield from (self._show(each, 0, "doesn't show hand") for each in game.still_in)
            return
        last_move = {move.player.seat: place for place, move in enumerate(self.moves)}
        for board, run in self.runs.items():
            yield f"*** {run}SHOW DOWN ***"
            for player in sorted(game.still_in, key=lambda each: last_move.get(each.seat, 0)):
                yield self._show(player, board, "mucks hand")
            yield from self._collections(board)
            shown = (game.hand_on(board, each) for each in game.still_in if each.has_shown)
            if game.rules.has_low and not any(hand and hand.low for hand in shown):
                yield "No low hand qualified"

    def _collections(self, board: int) -> Iterator[str]:
        for award in self.awards:
            if award.board == board:
                name, amount = self.names[award.player.seat], self._money(award.amount)
                yield f"{name} collected {amount} from {self._pot_name(award.pot)}"

    def _show(self, player: PlayerRecord, board: int, otherwise: str) -> str:
        name = self.names[player.seat]
        is_shown = player.has_shown if self.game.had_showdown else self._lies_open(player)
        if is_shown and (hand := self.game.hand_on(board, player)):
            return f"{name}: shows{_cards_of(player)} ({self._made(hand)})"
        return f"{name}: {otherwise}"

    def _summary(self) -> Iterator[str]:
        game = self.game
        pots = [
            f" {self._pot_name(number).capitalize()} {self._money(pot.paid_out)}."
            for number, pot in enumerate(game.pots)
            if len(game.pots) > 1
        ]
        yield "*** SUMMARY ***"
        total, rake = self._money(game.won + game.rake), self._money(game.rake)
        yield f"Total pot {total}{''.join(pots)} | Rake {rake}"
        if game.was_run_twice:
            yield "Hand was run twice"
        for board, run in self.runs.items():
            if game.board:
                yield f"{run}Board [{format_cards(game.boards[board])}]"
        blinds = (ActionKind.SMALL_BLIND, ActionKind.BIG_BLIND)
        roles = [(self.setup.positions.button, "button")]
        roles += [(due.seat, _POSTS[due.kind]) for due in self.setup.blinds if due.kind in blinds]
        for player in game.players:
            own = "".join([f" ({role})" for seat, role in roles if seat == player.seat])
            yield f"Seat {player.seat}: {self.names[player.seat]}{own} {self._fate(player)}"

    def _fate(self, player: PlayerRecord) -> str:
        if player.has_folded:
            return self._fold(player)
        won = self._money(player.collected)
        if self.game.had_showdown and player.has_shown and player.hand:
            outcomes = (self._outcome(player, board) for board in self.runs)
            return f"showed{_cards_of(player)} {', '.join(outcomes)}"
        return f"collected ({won})" if player.has_won else f"mucked{_cards_of(player)}"

    def _outcome(self, player: PlayerRecord, board: int) -> str:
        hand = self.game.hand_on(board, player)
        assert hand
        won = [each.amount for each in self.awards if (each.player, each.board) == (player, board)]
        outcome = f"won ({self._money(sum(won))})" if won else "lost"
        return f"and {outcome} with {self._made(hand)}"

    def _fold(self, player: PlayerRecord) -> str:
        if (last_round := self.last_rounds[player.seat]) > 1:
            return f"folded on the {self.game.rules.streets[last_round - 1].name.title()}"
        has_bet = player.seat in self.bettors
        return "folded before Flop" if has_bet else "folded before Flop (didn't bet)"

    def _pot_name(self, number: int) -> str:
        n_pots = len(self.game.pots)
        if number == 0:
            return "main pot" if n_pots > 1 else "pot"
        return f"side pot-{number}" if n_pots > 2 else "side pot"

    def _money(self, amount: int) -> str:
        """A sign means real money, so only an imported game in a PokerStars currency has one."""
        return SIGNS.get(self.chip.currency, "") + self.chip.digits(amount)

    def _made(self, hand: HandRecord) -> str:
        """Such as "a pair of Aces" or, in hi-lo, "HI: a pair of Aces; LO: 7,5,4,2,A"."""
        if not self.game.rules.has_low:
            return hand_name(hand)
        low = ",".join(card.value.letter for card in hand.low.best_five) if hand.low else ""
        return f"HI: {hand_name(hand)}" + (low and f"; LO: {low}")


def _cards_of(player: PlayerRecord) -> str:
    return f" [{format_cards(player.hand.cards)}]" if player.hand else ""


def _time(at: datetime) -> str:
    return f"{at.year}/{at.month:02}/{at.day:02} {at.hour}:{at.minute:02}:{at.second:02}"


def _roman(number: int) -> str:
    text = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        text += numeral * times
    return text
