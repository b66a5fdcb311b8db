"""Writes games in PokerStars' text format, which trackers and solvers read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote
from zoneinfo import ZoneInfo

from games.engine import (
    FIXED_LIMIT,
    TOURNAMENT_CHIPS,
    UNKNOWN_MONEY,
    ActionKind,
    Cards,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    Rank,
    Value,
    account_of,
    format_cards,
)
from games.engine.chip import SIGNS
from games.formats.exported import ExportedGame

GAMES = {
    "holdem": "Hold'em",
    "omaha": "Omaha",
    "omaha5": "5 Card Omaha",
    "omaha_hi_lo": "Omaha Hi/Lo",
    "short_deck": "6+ Hold'em",
}
_BETTING = {"no_limit": "No Limit", "pot_limit": "Pot Limit", "fixed_limit": "Limit"}
_POSTS = {
    ActionKind.ANTE: "the ante",
    ActionKind.SMALL_BLIND: "small blind",
    ActionKind.BIG_BLIND: "big blind",
    ActionKind.POST: "big blind",
    ActionKind.STRADDLE: "straddle",
    ActionKind.DEAD_BLIND: "small blind",
}
_ALL_IN = " and is all-in"
_NUMERALS = {"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_PUNCTUATION = re.compile(r"[:()\[\]*#]|%(?=[0-9A-Fa-f]{2})")
_PHRASES = re.compile(
    r"\b(PokerStars|Seat|Dealt to|Uncalled bet|Total pot|in chips"
    r"|collected|showed|mucked|folded|said,)|\d-max"
)


def obstacle(game: GameRecord) -> str:
    """The format cannot express what an imported game may leave unknown."""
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
        self.setup = self.game.setup
        self.names = {player.seat: safe_name(player.name) for player in self.game.players}
        self.rounds = account_of(self.game).rounds
        self.moves = [move for _, moves in self.rounds for move in moves]
        self.hero = self._hero()

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        if self.hero:
            yield f"Dealt to {self.names[self.hero.seat]}{_cards_of(self.hero)}"
        before: Cards = ()
        for round_, moves in self.rounds:
            if round_.board:
                parts = (
                    f"[{format_cards(each)}]"
                    for each in (before, round_.board[len(before) :])
                    if each
                )
                street = self.game.rules.streets[round_.number - 1]
                yield f"*** {street.name.upper()} *** {' '.join(parts)}"
                before = round_.board
            yield from self._betting(moves)
        yield from self._ending()
        yield from self._summary()

    def _heading(self) -> Iterator[str]:
        """The first two lines are those by which a tracker files the hand."""
        exported, table, rules = self.exported, self.exported.table, self.game.rules
        assert rules.betting
        name = f"{GAMES[rules.name]} {_BETTING[rules.betting.name]}"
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
        posts = {
            (move.player.seat, move.action.kind): move.paid
            for move in sorted(self.moves, key=lambda move: move.action.kind != ActionKind.ANTE)
            if move.action.kind in _POSTS
        }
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
        bets: Counter[int] = Counter()
        for move in moves:
            kind, name = move.action.kind, self.names[move.player.seat]
            if kind.is_decision:
                decision = self._decision(move, highest_bet=max(bets.values(), default=0))
                yield f"{name}: {decision}{_ALL_IN if move.is_all_in else ''}"
            elif kind == ActionKind.UNCALLED:
                yield f"Uncalled bet ({self._money(move.action.amount)}) returned to {name}"
            if not kind.is_dead:
                bets[move.player.seat] += move.paid

    def _decision(self, move: Move, highest_bet: int) -> str:
        kind, amount = move.action.kind, move.action.amount
        if kind == ActionKind.RAISE:
            return f"raises {self._money(amount - highest_bet)} to {self._money(amount)}"
        if kind == ActionKind.FOLD and self._lies_open(move.player):
            return f"folds{_cards_of(move.player)}"
        return f"{kind}s {self._money(amount)}" if amount else f"{kind}s"

    def _ending(self) -> Iterator[str]:
        still_in = self.game.still_in
        shown = [each.hand for each in still_in if each.has_shown and each.hand]
        if self.game.had_showdown:
            yield "*** SHOW DOWN ***"
            last_move = {move.player.seat: place for place, move in enumerate(self.moves)}
            for player in sorted(still_in, key=lambda each: last_move.get(each.seat, 0)):
                yield self._show(player, otherwise="mucks hand")
        for number, pot in reversed(list(enumerate(self.game.pots))):
            for share in pot.shares:
                amount = self._money(share.amount)
                yield f"{self.names[share.seat]} collected {amount} from {self._pot_name(number)}"
        if not self.game.had_showdown:
            yield from (self._show(each, otherwise="doesn't show hand") for each in still_in)
        elif self.game.rules.has_low and not any(hand.low for hand in shown):
            yield "No low hand qualified"

    def _show(self, player: PlayerRecord, otherwise: str) -> str:
        name = self.names[player.seat]
        is_shown = player.has_shown if self.game.had_showdown else self._lies_open(player)
        if is_shown and player.hand:
            return f"{name}: shows{_cards_of(player)} ({self._made(player.hand)})"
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
        if game.board:
            yield f"Board [{format_cards(game.board)}]"
        blinds = (ActionKind.SMALL_BLIND, ActionKind.BIG_BLIND)
        roles = [(self.setup.positions.button, "button")]
        roles += [(due.seat, _POSTS[due.kind]) for due in self.setup.blinds if due.kind in blinds]
        for player in game.players:
            own = "".join(f" ({role})" for seat, role in roles if seat == player.seat)
            yield f"Seat {player.seat}: {self.names[player.seat]}{own} {self._fate(player)}"

    def _fate(self, player: PlayerRecord) -> str:
        if player.has_folded:
            return self._fold(player)
        won = self._money(player.collected)
        if self.game.had_showdown and player.has_shown and player.hand:
            outcome = f"won ({won})" if player.has_won else "lost"
            return f"showed{_cards_of(player)} and {outcome} with {self._made(player.hand)}"
        return f"collected ({won})" if player.has_won else f"mucked{_cards_of(player)}"

    def _fold(self, player: PlayerRecord) -> str:
        own = [
            (round_.number, move)
            for round_, moves in self.rounds
            for move in moves
            if move.player is player and move.action.kind != ActionKind.ANTE
        ]
        if (last_round := own[-1][0]) > 1:
            return f"folded on the {self.game.rules.streets[last_round - 1].name.title()}"
        has_bet = any(move.paid for _, move in own)
        return "folded before Flop" if has_bet else "folded before Flop (didn't bet)"

    def _pot_name(self, number: int) -> str:
        n_pots = len(self.game.pots)
        if number == 0:
            return "main pot" if n_pots > 1 else "pot"
        return f"side pot-{number}" if n_pots > 2 else "side pot"

    def _money(self, amount: int) -> str:
        """A sign means real money, so only an imported game in a PokerStars currency has one."""
        return SIGNS.get(self.game.chip.currency, "") + self.game.chip.digits(amount)

    def _made(self, hand: HandRecord) -> str:
        """Such as "a pair of Aces" or, in hi-lo, "HI: a pair of Aces; LO: 7,5,4,2,A"."""
        if not self.game.rules.has_low:
            return hand_name(hand)
        low = ",".join(card.value.letter for card in hand.low.best_five) if hand.low else ""
        return f"HI: {hand_name(hand)}" + (low and f"; LO: {low}")


def _cards_of(player: PlayerRecord) -> str:
    return f" [{format_cards(player.hand.cards)}]" if player.hand else ""


def _time(at: datetime) -> str:
    return f"{at:%Y/%m/%d} {at.hour}:{at:%M:%S}"


def _roman(number: int) -> str:
    text = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        text += numeral * times
    return text


@lru_cache(maxsize=1024)
def safe_name(name: str) -> str:
    """The format has no quoting, so whatever a parser could take for syntax is percent-encoded.

    A name comes out the same in every game, and no two names come out alike.
    """
    name = _PUNCTUATION.sub(lambda match: quote(match[0]), name)
    name = "".join(char if char.isprintable() else quote(char) for char in name)
    return name.replace(" ", "%20") if _PHRASES.search(name) else name


def hand_name(hand: HandRecord) -> str:
    values = [card.value for card in hand.best_five]
    high, highs = _singular(values[0]), _plural(values[0])
    match Rank(hand.rank):
        case Rank.ROYAL_FLUSH:
            return "a Royal Flush"
        case Rank.STRAIGHT_FLUSH:
            return f"a straight flush, {_singular(values[4])} to {high}"
        case Rank.FULL_HOUSE:
            return f"a full house, {highs} full of {_plural(values[3])}"
        case Rank.FLUSH:
            return f"a flush, {high} high"
        case Rank.STRAIGHT:
            return f"a straight, {_singular(values[4])} to {high}"
        case Rank.TWO_PAIR:
            return f"two pair, {highs} and {_plural(values[3])}"
        case Rank.ONE_PAIR:
            return f"a pair of {highs}"
        case Rank.HIGH_CARD:
            return f"high card {high}"
        case of_a_kind:
            return f"{of_a_kind.label}, {highs}"


def _singular(value: Value) -> str:
    return "Deuce" if value is Value.TWO else value.singular.title()


def _plural(value: Value) -> str:
    return "Deuces" if value is Value.TWO else value.plural.title()
