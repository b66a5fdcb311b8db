"""Finished games as a viewer may see them: whole, or as one line of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from games.engine import Amount, Cards, GameRecord, Viewer, seen_by
from games.formats.money import net_of
from games.formats.wording import Win, wins_of
from games.models import Game, Round, Table
from games.selectors.players.visibility import admin_of, viewer_of
from games.services.errors import RefusedError

PAGE_SIZE = 50
GAMES_PER_PAGE = 25
BIGGEST_POTS = 5


def finished_games() -> QuerySet[Game]:
    games = Game.objects.filter(finished_at__isnull=False)
    return games.prefetch_related(*Game.RECORD_RELATIONS)


def games_after(
    *, table: Table, after: int, limit: int = PAGE_SIZE, player_id: int | None = None
) -> list[GameRecord]:
    games = finished_games().filter(table=table, number__gt=after).order_by("number")[:limit]
    return [record_for(player_id, table, game) for game in games]


def finished_numbers(table: Table) -> range:
    """A table's game numbers have no gaps, but a scripted table's can begin after 1."""
    numbers = table.games.filter(finished_at__isnull=False).values_list("number", flat=True)
    first, last = numbers.order_by("number").first(), numbers.order_by("number").last()
    return range(first or 1, (last or 0) + 1)


def finished_game(table: Table, number: int) -> Game:
    if game := finished_games().filter(table=table, number=number).first():
        game.table = table
        return game
    noun = table.deal_noun
    if 0 < number == table.game_number:
        raise RefusedError("game_running", f"{noun.capitalize()} {number:,} is still being played.")
    so_far = f"Its latest is {noun} {table.game_number:,}." if table.game_number else "It has none."
    raise RefusedError("unknown_game", f"This table has no {noun} with that number. {so_far}")


def has_two_boards(table: Table) -> bool:
    """Only a table made on the site deals them, which spares searching a long terminal run."""
    rounds = Round.objects.filter(game__table=table).exclude(second_board="")
    return table.origin == Table.Origin.SITE and rounds.exists()


def record_for_admin(game: Game) -> GameRecord:
    return seen_by(admin_of(game, game.dealt_in), game.record())


def record_for(player_id: int | None, table: Table, game: Game) -> GameRecord:
    return seen_by(viewer_in(player_id, table, game), game.record())


def viewer_in(player_id: int | None, table: Table, game: Game) -> Viewer:
    return viewer_of(table, player_id, game.record(), game.dealt_in)


@dataclass(frozen=True)
class GameLine:
    number: int
    boards: tuple[Cards, ...]
    label: str
    """Such as "Pot-Limit Omaha, bomb pot". A table's only game goes without saying."""
    pot: Amount
    rake: Amount
    currency: str
    wins: list[Win]
    how: str
    own_cards: Cards
    own_net: Amount | None


def games_up_to(table: Table, newest: int, player_id: int | None) -> list[GameLine]:
    games = finished_games().filter(table=table, number__lte=newest).order_by("-number")
    return _lines(table, games[:GAMES_PER_PAGE], player_id)


def biggest_pots(table: Table, player_id: int | None) -> list[GameLine]:
    games = finished_games().filter(table=table, pot_cents__gt=0).order_by("-pot_cents", "number")
    return _lines(table, games[:BIGGEST_POTS], player_id)


def _lines(table: Table, games: Iterable[Game], player_id: int | None) -> list[GameLine]:
    lines = []
    for game in games:
        viewer = viewer_in(player_id, table, game)
        record = seen_by(viewer, game.record())
        own = record.players_by_seat.get(viewer.seat or 0)
        lines.append(
            GameLine(
                game.number,
                record.boards,
                _label(table, record),
                record.chip.dollars(record.staked),
                record.chip.dollars(record.rake),
                record.chip.currency,
                wins_of(record),
                _how(record),
                own.hand.cards if own and own.hand else (),
                net_of(record, own) if own else None,
            )
        )
    return lines


def _label(table: Table, game: GameRecord) -> str:
    is_mixed = table.is_imported or len(set(table.rotation)) > 1
    parts = {
        game.rules.title: is_mixed or game.rules.title != table.engine_rules().title,
        "bomb pot": game.setup.is_bomb_pot,
        "run twice": game.was_run_twice,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _how(game: GameRecord) -> str:
    if not game.knows_every_result:
        return "the result is not known"
    if game.had_showdown and len(game.boards) > 1:
        return "both runs" if game.was_run_twice else "both boards"
    if game.had_showdown:
        return game.winning_hand.description if game.winning_hand else "at a showdown"
    if len(game.still_in) > 1:
        return "the end of the hand is not in the file"
    return "everybody else folded" if game.winners else "everybody folded"
