"""Hold'em games as a PHH file of many hands. The reader, in `phh`, is slower to load."""

import re
from collections.abc import Iterable, Iterator, Mapping

from games.engine import ActionKind, GameRecord, PlayerRecord
from games.formats.exported import ExportedGame, holdem_setup
from games.formats.money import Amount, money_after, money_before
from games.formats.phh_actions import actions_of, amount_text, from_left_of_button

# What TOML must escape, what some readers take for a line break, and what looks like damage.
_TO_ESCAPE = re.compile('["\\\\\0-\x1f\x7f-\x9f\u2028\u2029\ufffd]')


def write_phh(games: Iterable[ExportedGame]) -> Iterator[str]:
    for position, game in enumerate(games, start=1):
        fields = _play(game.record) | _labels(game)
        lines = "".join(f"{name} = {value}\n" for name, value in fields.items())
        yield f"[{position}]\n{lines}\n"


def _play(game: GameRecord) -> dict[str, str]:
    setup, players = holdem_setup(game), from_left_of_button(game)
    blinds = {
        due.seat: -due.amount if due.kind == ActionKind.POST else due.amount for due in setup.blinds
    }
    # Trimming changes nothing for a big-blind ante, but PokerKit would hand that ante back.
    is_trimmed = setup.trims_antes and len(setup.antes) != 1
    return {
        "variant": _string("NT"),
        "ante_trimming_status": "true" if is_trimmed else "false",
        "antes": _forced_bets(game, players, {due.seat: due.amount for due in setup.antes}),
        "blinds_or_straddles": _forced_bets(game, players, blinds),
        "min_bet": amount_text(game, setup.stakes.big_blind),
        "starting_stacks": _array(_stack(game, money_before(game, each)) for each in players),
        "actions": _array(f'"{action}"' for action in actions_of(game)),
        "players": _array(_string(each.name) for each in players),
        "finishing_stacks": _array(_stack(game, money_after(game, each)) for each in players),
    }


def _labels(game: ExportedGame) -> dict[str, str]:
    labels = {"table": _string(game.table.name), "hand": str(game.record.number)}
    if game.table.is_imported:
        return labels  # its seats and its time are the import's, and not the game's
    at = game.started_at
    return labels | {
        "seats": _array(str(each.seat) for each in from_left_of_button(game.record)),
        "seat_count": str(game.table.n_player),
        "venue": _string("Pokersite"),
        "year": str(at.year),
        "month": str(at.month),
        "day": str(at.day),
        "time": f"{at:%H:%M:%S}",
        "time_zone": _string("UTC"),
    }


def _forced_bets(game: GameRecord, players: list[PlayerRecord], due: Mapping[int, int]) -> str:
    """What is due, however little of it was paid. Heads-up, the button's comes first."""
    in_order = players[::-1] if len(players) == 2 else players
    return _array(amount_text(game, due.get(each.seat, 0)) for each in in_order)


def _stack(game: GameRecord, dollars: Amount | None) -> str:
    if dollars is None:
        return "inf"
    return f"{dollars:.2f}" if game.is_in_cents else str(dollars)


def _array(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


def _string(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return f'"{escaped}"'
