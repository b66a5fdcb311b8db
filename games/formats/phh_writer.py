"""Hold'em games as a PHH file of many hands. The reader, in `phh`, is slower to load."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from games.engine import TOURNAMENT_CHIPS, ActionKind, Amount, GameRecord, PlayerRecord
from games.formats.exported import ExportedGame, phh_labels
from games.formats.money import money_after, money_before
from games.formats.phh_actions import actions_of, amount_text, from_left_of_button

# What TOML must escape, what some readers take for a line break, and what looks like damage.
_TO_ESCAPE = re.compile('["\\\\\0-\x1f\x7f-\x9f\u2028\u2029\ufffd]')


def write_phh(games: Iterable[ExportedGame]) -> Iterator[str]:
    for position, game in enumerate(games, start=1):
        fields = _play(game.record) | _money(game.record) | _labels(game)
        lines = "".join(f"{name} = {value}\n" for name, value in fields.items())
        yield f"[{position}]\n{lines}\n"


def _play(game: GameRecord) -> dict[str, str]:
    setup, players = game.setup, from_left_of_button(game)
    blinds = {
        due.seat: -due.amount if due.kind == ActionKind.POST else due.amount
        for due in setup.blinds
        if not due.kind.is_dead
    }
    # The only dead money that PHH knows is an ante.
    posts = game.rounds[0].actions
    dead = Counter({each.seat: each.amount for each in posts if each.kind == ActionKind.DEAD_BLIND})
    antes = Counter({due.seat: due.amount for due in setup.antes}) + dead
    # With trimming, PokerKit would hand back a big-blind ante or a dead blind.
    is_trimmed = setup.trims_antes and len(setup.antes) != 1
    fields = {
        "variant": _string("NT"),
        "ante_trimming_status": "true" if is_trimmed and not dead else "false",
        "antes": _forced_bets(game, players, antes),
        "blinds_or_straddles": _forced_bets(game, players, blinds),
        "min_bet": amount_text(game, game.rules.stakes.big_blind),
        "starting_stacks": _array(_stack(game, money_before(game, each)) for each in players),
        "actions": _array(f'"{action}"' for action in actions_of(game)),
        "players": _array(_string(each.name) for each in players),
    }
    if dead:
        fields["_dead_blinds"] = _forced_bets(game, players, dead)
        fields["_trims_antes"] = "true" if is_trimmed else "false"
    if all(due.kind != ActionKind.SMALL_BLIND for due in setup.blinds):
        fields["_small_blind"] = amount_text(game, game.rules.stakes.small_blind)
    return fields


def _money(game: GameRecord) -> dict[str, str]:
    players = from_left_of_button(game)
    stacks = [money_after(game, each) for each in players]
    fields = {"finishing_stacks": _array(_stack(game, stack) for stack in stacks)}
    if None in stacks and game.knows_every_result:
        won = (max(0, each.collected) for each in players)
        fields["winnings"] = _array(amount_text(game, amount) for amount in won)
    if game.chip.currency == TOURNAMENT_CHIPS:
        fields["currency_symbol"] = _string("")
    elif game.chip.currency:
        name = "currency" if game.chip.currency.isalpha() else "currency_symbol"
        fields[name] = _string(game.chip.currency)
    return fields


def _labels(game: ExportedGame) -> dict[str, str]:
    played_at = None if game.table.is_imported else game.started_at
    fields = {
        name: _string(label) if isinstance(label, str) else str(label)
        for name, label in phh_labels(game.table.name, game.record.number, played_at).items()
    }
    if played_at:
        fields["time_zone"] = _string("UTC")
        fields["seats"] = _array(str(each.seat) for each in from_left_of_button(game.record))
        fields["seat_count"] = str(game.table.n_player)
    if game.level:
        fields["level"] = str(game.level)
    if game.fingerprint:
        fields["_fingerprint"] = _string(game.fingerprint)
    return fields


def _forced_bets(game: GameRecord, players: list[PlayerRecord], due: Mapping[int, int]) -> str:
    """What is due, however little of it was paid. Heads-up, the button's comes first."""
    in_order = players[::-1] if len(players) == 2 else players
    return _array(amount_text(game, due.get(each.seat, 0)) for each in in_order)


def _stack(game: GameRecord, dollars: Amount | None) -> str:
    if dollars is None:
        return "inf"
    return f"{dollars:.2f}" if game.chip.cents == 1 else str(dollars)


def _array(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


def _string(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'
