"""Games as CSV, with a row for each player of each game."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from games.engine import ActionKind, Amount, GameRecord, PlayerRecord, account_of, format_cards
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
_STARTS_OF_FORMULA = ("=", "+", "-", "@", "\t", "\r")

Cell = str | Amount | None


def write_csv(games: Iterable[ExportedGame]) -> Iterator[str]:
    yield ",".join(COLUMNS) + "\r\n"
    for game in games:
        yield csv_text(_row(game, player) for player in game.record.players)


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """All text is quoted, since some spreadsheets also split at a semicolon or a tab."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _row(exported: ExportedGame, player: PlayerRecord) -> Sequence[Cell]:
    game, hand = exported.record, player.hand
    second = game.hand_on(1, player) if len(game.boards) > 1 else None
    stakes = game.rules.stakes
    forced = stakes.small_blind, stakes.big_blind, stakes.ante
    return (
        exported.table.name,
        exported.table.key,
        game.rules.name,
        game.number,
        f"{exported.started_at:%Y-%m-%d %H:%M:%S}",
        player.seat,
        player.name,
        _position(game, player),
        format_cards(hand.cards) if hand else None,
        format_cards(game.board),
        int(hand.rank) if hand else None,
        hand.description if hand else None,
        money_before(game, player),
        game.chip.dollars(player.staked),
        money_after(game, player),
        net_of(game, player),
        int(player.has_folded),
        int(game.had_showdown and not player.has_folded),
        int(player.has_won),
        _actions(game, player),
        game.chip.dollars(game.rake),
        game.chip.currency,
        game.rules.betting.name if game.rules.betting else None,
        hand.low.description if hand and hand.low else None,
        *(game.chip.dollars(amount) if game.rules.has_blinds else None for amount in forced),
        int(game.setup.is_bomb_pot),
        int(game.was_run_twice),
        _awards(game, player),
        format_cards(game.boards[1]) if len(game.boards) > 1 else None,
        second.description if second else None,
        second.low.description if second and second.low else None,
        " | ".join(map(format_cards, game.rabbit)),
    )


def _awards(game: GameRecord, player: PlayerRecord) -> str:
    """Such as "side pot: 40 | main pot, second run: 12.50"."""
    own = (award for award in account_of(game).awards if award.player.seat == player.seat)
    return " | ".join(f"{award_label(game, each)}: {game.chip.digits(each.amount)}" for each in own)


def _position(game: GameRecord, player: PlayerRecord) -> str:
    if not game.rules.has_blinds:
        return "first" if player.seat == game.first_seat else ""
    at = game.setup.positions
    names = {at.small_blind: "small blind", at.big_blind: "big blind", at.button: "button"}
    return names.get(player.seat, "")


def _actions(game: GameRecord, player: PlayerRecord) -> str:
    """Such as "pre-flop: big blind 2, call 4 | flop: check, fold"."""

    def in_words(kind: ActionKind, amount: int) -> str:
        verb = "raise to" if kind == ActionKind.RAISE else kind.replace("_", " ")
        return f"{verb} {game.chip.digits(amount)}" if amount else verb

    rounds = []
    for round_ in game.rounds:
        own = [
            in_words(each.kind, each.amount) for each in round_.actions if each.seat == player.seat
        ]
        if own:
            rounds.append(f"{round_name(game, round_.number)}: {', '.join(own)}")
    return " | ".join(rounds)


def _inert(cell: Cell) -> Cell:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_OF_FORMULA) else cell
