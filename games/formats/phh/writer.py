"""Writes games as one PHH file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from games.engine import (
    TOURNAMENT_CHIPS,
    ActionKind,
    Amount,
    Cards,
    GameRecord,
    Move,
    PlayerRecord,
    account_of,
)
from games.formats.exported import ExportedGame, phh_labels
from games.formats.money import money_after, money_before
from games.formats.phh.codes import bet_fields, code_of

# What TOML must escape, what some readers take for a line break, and what looks like damage.
_TO_ESCAPE = re.compile('["\\\\\0-\x1f\x7f-\x9f\u2028\u2029\ufffd]')
_SHOWDOWN = (ActionKind.SHOW, ActionKind.MUCK)

Step = tuple[int, str]
"""A seat, and what it does."""
Players = list[PlayerRecord]
"""In the order of the file: from the left of the button."""


def obstacle(game: GameRecord) -> str:
    """PHH has no form for two boards."""
    if game.was_run_twice:
        return "a second run"
    return "a double board" if len(game.boards) > 1 else ""


def write_phh(games: Iterable[ExportedGame]) -> Iterator[str]:
    for position, game in enumerate(games, start=1):
        record, players = game.record, from_left_of_button(game.record)
        fields = _play(record, players) | _money(record, players) | _labels(game, players)
        lines = "".join([f"{name} = {value}\n" for name, value in fields.items()])
        yield f"[{position}]\n{lines}\n"


def _play(game: GameRecord, players: Players) -> dict[str, str]:
    setup = game.setup
    blinds = {
        due.seat: -due.amount if due.kind == ActionKind.POST else due.amount
        for due in setup.blinds
        if not due.kind.is_dead
    }
    # The only dead money that PHH knows is an ante.
    posts = game.rounds[0].actions
    dead = {each.seat: each.amount for each in posts if each.kind == ActionKind.DEAD_BLIND}
    antes = {due.seat: due.amount for due in setup.antes}
    antes |= {seat: antes.get(seat, 0) + amount for seat, amount in dead.items()}
    # With `ante_trimming_status`, PokerKit would return a big-blind ante or a dead blind.
    is_trimmed = setup.trims_antes and len(setup.antes) != 1
    min_bet = game.rules.stakes.big_blind
    fields = {
        "variant": _string(code_of(game.rules)),
        "ante_trimming_status": "true" if is_trimmed and not dead else "false",
        "antes": _forced_bets(game, players, antes),
        "blinds_or_straddles": _forced_bets(game, players, blinds),
        **{name: _amount(game, n * min_bet) for name, n in bet_fields(game.rules).items()},
        "starting_stacks": _stacks(game, [money_before(game, each) for each in players]),
        "actions": _array([f'"{action}"' for action in _actions(game, players)]),
        "players": _array([_string(each.name) for each in players]),
    }
    if dead:
        fields["_dead_blinds"] = _forced_bets(game, players, dead)
        fields["_trims_antes"] = "true" if is_trimmed else "false"
    if setup.is_bomb_pot:
        fields["_bomb_pot"] = "true"
    if all(due.kind != ActionKind.SMALL_BLIND for due in setup.blinds):
        fields["_small_blind"] = _amount(game, game.rules.stakes.small_blind)
    return fields


def _money(game: GameRecord, players: Players) -> dict[str, str]:
    stacks = [money_after(game, each) for each in players]
    fields = {"finishing_stacks": _stacks(game, stacks)}
    if None in stacks and game.knows_every_result:
        fields["winnings"] = _amounts(game, [max(0, each.collected) for each in players])
    if game.chip.currency == TOURNAMENT_CHIPS:
        fields["currency_symbol"] = _string("")
    elif game.chip.currency:
        name = "currency" if game.chip.currency.isalpha() else "currency_symbol"
        fields[name] = _string(game.chip.currency)
    return fields


def _labels(game: ExportedGame, players: Players) -> dict[str, str]:
    played_at = None if game.table.is_imported else game.started_at
    fields = {
        name: _string(label) if isinstance(label, str) else str(label)
        for name, label in phh_labels(game.table.name, game.record.number, played_at).items()
    }
    if played_at:
        fields["time_zone"] = _string("UTC")
        fields["seats"] = _array([str(each.seat) for each in players])
        fields["seat_count"] = str(game.table.n_player)
    if game.level:
        fields["level"] = str(game.level)
    if game.fingerprint:
        fields["_fingerprint"] = _string(game.fingerprint)
    return fields


def _forced_bets(game: GameRecord, players: Players, due: Mapping[int, int]) -> str:
    """The amounts due, even from a shorter stack. Heads-up, the button comes first."""
    in_order = players[::-1] if len(players) == 2 else players
    return _amounts(game, [due.get(each.seat, 0) for each in in_order])


def _amounts(game: GameRecord, amounts: list[int]) -> str:
    return _array([_amount(game, amount) for amount in amounts])


def _stacks(game: GameRecord, stacks: list[Amount | None]) -> str:
    spec = ".2f" if game.chip.cents == 1 else ""
    return _array(["inf" if dollars is None else format(dollars, spec) for dollars in stacks])


def _array(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


@lru_cache(maxsize=256)  # names recur
def _string(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'


def from_left_of_button(game: GameRecord) -> Players:
    first_seat = game.first_seat
    return sorted(game.players, key=lambda player: player.seat < first_seat)


def _amount(game: GameRecord, amount: int) -> str:
    """All amounts have cents or none has, which tells a reader the size of an odd chip."""
    return f"{amount / 100:.2f}" if game.chip.cents == 1 else str(amount)


def _actions(game: GameRecord, players: Players) -> Iterator[str]:
    places = {player.seat: f"p{place}" for place, player in enumerate(players, start=1)}
    for player in players:
        yield f"d dh {places[player.seat]} {_hand(game, player)}"

    rounds = account_of(game).rounds
    last_bets = max((round_.number for round_, moves in rounds if moves), default=1)
    money = {player.seat: player.money_before for player in players}  # of the players still in
    n_dealt = 0
    for round_, moves in rounds:
        if n_new := game.rules.streets[round_.number - 1].cards:
            yield f"d db {_cards(round_.board[n_dealt:], n_new)}"
            n_dealt = len(round_.board)
        steps = _turns(game, round_.number, moves, money)
        if round_.number == 1 and game.setup.is_bomb_pot:
            steps = _checks_after_antes(players, moves)
        if round_.number == last_bets:
            steps += _showdown(game, moves)
        yield from [f"{places[seat]} {step}" for seat, step in steps]
        for move in moves:
            if move.action.kind == ActionKind.FOLD:
                del money[move.player.seat]
            elif move.player.seat in money:
                money[move.player.seat] = move.money_left


def _checks_after_antes(players: Players, moves: list[Move]) -> list[Step]:
    """PHH always has a round before the flop, so in a bomb pot everybody checks it."""
    all_in = {move.player.seat for move in moves if move.is_all_in}
    checks = [(player.seat, "cc") for player in players if player.seat not in all_in]
    return checks if len(checks) > 1 else []


def _turns(
    game: GameRecord, round_number: int, moves: list[Move], money: dict[int, int]
) -> list[Step]:
    decisions = [move for move in moves if move.action.kind.is_decision]
    steps = [(move.player.seat, _decision(game, move)) for move in decisions]
    if money.keys() <= dict(steps).keys():  # nobody was skipped
        return steps
    opens_after = game.setup.opens_after if round_number == 1 else game.first_seat - 1
    return list(_with_skipped_checks(steps, moves, money, opens_after))


def _with_skipped_checks(
    steps: list[Step], moves: list[Move], money: dict[int, int], opens_after: int
) -> Iterator[Step]:
    """After a fold, a player whom nobody can outbid gets no turn here, but checks in PokerKit."""
    money, blinds = dict(money), dict.fromkeys(money, 0)
    for move in moves:
        if move.action.kind.is_forced_bet:
            money[move.player.seat] = move.money_left
            blinds[move.player.seat] += 0 if move.action.kind.is_dead else move.paid
    can_bet = {seat: money[seat] + blinds[seat] for seat in money}

    def is_idle(seat: int) -> bool:
        return all(most <= blinds[seat] for other, most in can_bet.items() if other != seat)

    in_turn = sorted(money, key=lambda seat: (seat <= opens_after, seat))
    waiting = [seat for seat in in_turn if money[seat] and not is_idle(seat)]
    deciders = dict(steps)
    for seat, step in steps:
        yield seat, step
        waiting = [other for other in waiting if other != seat]
        if step == "f":
            del can_bet[seat]
        while waiting and len(can_bet) > 1 and waiting[0] not in deciders and is_idle(waiting[0]):
            yield waiting.pop(0), "cc"


def _decision(game: GameRecord, move: Move) -> str:
    if move.action.kind in (ActionKind.BET, ActionKind.RAISE):
        return f"cbr {_amount(game, move.action.amount)}"
    return "f" if move.action.kind == ActionKind.FOLD else "cc"


def _showdown(game: GameRecord, moves: list[Move]) -> Iterator[Step]:
    """A hand that is shown after it was folded or mucked has no action, only its cards."""
    written = {move.player.seat: move for move in moves if move.action.kind in _SHOWDOWN}
    for seat, move in written.items():
        is_shown = move.action.kind == ActionKind.SHOW
        yield seat, f"sm {_hand(game, move.player)}" if is_shown else "sm"
    for player in game.players:
        if player.has_folded or player.seat in written:
            continue
        if player.has_shown:  # a winner whom nobody called
            yield player.seat, f"sm {_hand(game, player)}"
        elif game.had_showdown and game.knows_result_of(player):
            # An imported hand with no `sm`. Known cards are mucked, or they would import as shown.
            yield player.seat, "sm" if player.hand else f"sm {_hand(game, player)}"


def _hand(game: GameRecord, player: PlayerRecord) -> str:
    return _cards(player.hand.cards if player.hand else (), game.rules.hole_cards)


def _cards(known: Cards, count: int) -> str:
    return "".join([card.notation for card in known]) + "??" * (count - len(known))
