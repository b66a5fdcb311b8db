"""Games as CSV, with a row for each player of each game."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from games.engine import (
    ActionKind,
    Amount,
    Award,
    GameRecord,
    PlayerRecord,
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
    chip, stakes, awards = game.chip, game.rules.stakes, account_of(game).awards
    time, rake = f"{exported.started_at:%Y-%m-%d %H:%M:%S}", chip.dollars(game.rake)
    board, second_board, *_ = *map(format_cards, game.boards), None
    forced = [
        chip.dollars(amount) if game.rules.has_blinds else None
        for amount in (stakes.small_blind, stakes.big_blind, stakes.ante)
    ]
    actions = _actions_by_seat(game)
    for player in game.players:
        hand, second = player.hand, game.hand_on(1, player) if len(game.boards) > 1 else None
        yield (
            table.name,
            table.key,
            game.rules.name,
            game.number,
            time,
            player.seat,
            player.name,
            _position(game, player),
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
            game.rules.betting.name if game.rules.betting else None,
            hand.low.description if hand and hand.low else None,
            *forced,
            int(game.setup.is_bomb_pot),
            int(game.was_run_twice),
            " | ".join([_award(game, each) for each in awards if each.player.seat == player.seat]),
            second_board,
            second.description if second else None,
            second.low.description if second and second.low else None,
            " | ".join(map(format_cards, game.rabbit)),
        )


def _award(game: GameRecord, award: Award) -> str:
    """Such as "main pot, second run: 12.50"."""
    return f"{award_label(game, award)}: {game.chip.digits(award.amount)}"


def _position(game: GameRecord, player: PlayerRecord) -> str:
    if not game.rules.has_blinds:
        return "first" if player.seat == game.first_seat else ""
    at = game.setup.positions
    names = {at.small_blind: "small blind", at.big_blind: "big blind", at.button: "button"}
    return names.get(player.seat, "")


def _actions_by_seat(game: GameRecord) -> dict[int, list[str]]:
    """A part for each round, such as "pre-flop: big blind 2, call 4"."""
    parts = defaultdict(list)
    for round_ in game.rounds:
        name, words = round_name(game, round_.number), defaultdict(list)
        for each in round_.actions:
            verb = "raise to" if each.kind == ActionKind.RAISE else each.kind.replace("_", " ")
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
