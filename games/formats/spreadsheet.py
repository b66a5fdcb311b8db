"""Games as CSV, with a row for each player of each game."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from games.engine import (
    ActionKind,
    Amount,
    GameRecord,
    account_of,
    format_cards,
)
from games.formats.exported import ExportedGame
from games.formats.money import money_after, money_before, net_of
from games.formats.wording import award_label, round_name

COLUMNS = (
    *("table", "table_key", "rules", "game", "time", "seat", "player", "position"),
    *("cards", "board", "rank", "hand", "money_before", "staked", "money_after", "result"),
    *("folded", "showdown", "won", "actions", "rake", "currency", "betting", "low"),
    *("small_blind", "big_blind", "ante", "bomb_pot", "ran_twice", "awards"),
    *("second_board", "second_hand", "second_low", "rabbit_cards"),
)
_VERBS = {kind: kind.replace("_", " ") for kind in ActionKind} | {ActionKind.RAISE: "raise to"}
_STARTS_OF_FORMULA = {"=", "+", "-", "@", "\t", "\r"}

Cell = str | Amount | None


def write_csv(games: Iterable[ExportedGame]) -> Iterator[str]:
    yield ",".join(COLUMNS) + "\r\n"
    for game in games:
        yield csv_text(_rows(game))


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """All text is quoted, since some spreadsheets also split at a semicolon or a tab."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, rows))
    return text.getvalue()


def _rows(exported: ExportedGame) -> Iterator[Sequence[Cell]]:
    """What the players' rows share is worked out once."""
    game, table = exported.record, exported.table
    chip, rules, stakes = game.chip, game.rules, game.rules.stakes
    time, rake = f"{exported.started_at:%Y-%m-%d %H:%M:%S}", chip.dollars(game.rake)
    board, second_board, *_ = *map(format_cards, game.boards), None
    forced = [
        chip.dollars(amount) if rules.has_blinds else None
        for amount in (stakes.small_blind, stakes.big_blind, stakes.ante)
    ]
    kinds = int(game.setup.is_bomb_pot), int(game.was_run_twice)
    rabbit = " | ".join(map(format_cards, game.rabbit))
    positions, actions, awards = _positions(game), _actions_by_seat(game), _awards_by_seat(game)
    for player in game.players:
        hand, second = player.hand, None if second_board is None else game.hand_on(1, player)
        yield (
            table.name,
            table.key,
            rules.name,
            game.number,
            time,
            player.seat,
            player.name,
            positions.get(player.seat, ""),
            format_cards(hand.cards) if hand else None,
            board,
            int(hand.rank) if hand else None,
            hand.description if hand else None,
            money_before(game, player),
            chip.dollars(player.staked),
            money_after(game, player),
            net_of(game, player),
            int(player.has_folded),
            int(game.had_showdown and not player.has_folded),
            int(player.has_won),
            " | ".join(actions[player.seat]),
            rake,
            chip.currency,
            rules.betting.name if rules.betting else None,
            hand.low.description if hand and hand.low else None,
            *forced,
            *kinds,
            " | ".join(awards[player.seat]),
            second_board,
            second.description if second else None,
            second.low.description if second and second.low else None,
            rabbit,
        )


def _awards_by_seat(game: GameRecord) -> dict[int, list[str]]:
    """Each is such as "main pot, second run: 12.50"."""
    awards = defaultdict(list)
    for each in account_of(game).awards:
        words = f"{award_label(game, each)}: {game.chip.digits(each.amount)}"
        awards[each.player.seat].append(words)
    return awards


def _positions(game: GameRecord) -> dict[int, str]:
    if not game.rules.has_blinds:
        return {game.first_seat: "first"}
    at = game.setup.positions
    return {at.small_blind: "small blind", at.big_blind: "big blind", at.button: "button"}


def _actions_by_seat(game: GameRecord) -> dict[int, list[str]]:
    """A part for each round, such as "pre-flop: big blind 2, call 4"."""
    parts = defaultdict(list)
    for round_ in game.rounds:
        name, words = round_name(game, round_.number), defaultdict(list)
        for each in round_.actions:
            verb = _VERBS[each.kind]
            words[each.seat].append(
                f"{verb} {game.chip.digits(each.amount)}" if each.amount else verb
            )
        for seat, own in words.items():
            parts[seat].append(f"{name}: {', '.join(own)}")
    return parts


def _inert(row: Sequence[Cell]) -> list[Cell]:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return [
        f"'{cell}" if isinstance(cell, str) and cell[:1] in _STARTS_OF_FORMULA else cell
        for cell in row
    ]
