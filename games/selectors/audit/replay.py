"""Plays one stored game again, and says where its rows differ from the outcome."""

from collections.abc import Iterable, Iterator, Sequence
from reprlib import repr as shortened
from typing import Any

from games import engine
from games.engine import GameRecord
from games.house_rules import is_loaded, outline_of
from games.models import Game, Table
from games.models.play.game_json import dump_actions, load_letters
from games.services.history import game_rows
from games.services.history.stored_game import rebuild_game
from games.services.play.rabbit import rabbit_of

_GAME = (
    *("rules", "betting", "first_seat", "is_bomb_pot", "is_in_cents", "currency"),
    *("pot_cents", "had_showdown", "winning_rank"),
)
_HAND = ("cards", "money_before", *game_rows.HAND_RESULTS)
_NEVER_PRINTED = {"cards", "rank", "winning_rank", "pots", "blinds"}


def differences(game: Game, *, is_scripted: bool) -> Iterator[str]:
    """Prefetch `Game.RECORD_RELATIONS` first."""
    if game.table.is_imported:
        found = list(_against_source(game))
    else:
        found = list(_against_deck(game, is_scripted))
    if not (found or game.is_intact):
        found.append("an action, or the deck, has changed since it was written")
    yield from found


def needs_absent_code(game: Game) -> bool:
    """Such a game cannot be played again. Its deck, checksum and money are still checked."""
    outline = outline_of(game.variant)
    return bool(outline and outline.own) and not is_loaded(game.variant)


def _against_source(game: Game) -> Iterator[str]:
    from games.formats.reading.files import replay_source  # few sites have imports

    replay = replay_source(game.source)
    if not (replay.record and replay.identity):
        yield "its source cannot be played"
        return
    if (replay.identity.fingerprint, replay.identity.cards) != (game.fingerprint, game.known_cards):
        yield "its source is not the one that was imported"
    yield from _against_record(game, replay.record, replay.record)


def _against_deck(game: Game, is_scripted: bool) -> Iterator[str]:
    deck = game.engine_rules().deck
    if not _is_a_deck(game.deck, deck, is_scripted):
        yield f"the deck is not {'made of' if is_scripted else len(deck)} distinct cards"
        return
    if needs_absent_code(game):
        if game.finished_at and sum(player.net for player in game.record().players):
            yield "its winnings and losses differ"
        return
    try:
        replayed = rebuild_game(game)
    except engine.CardError:
        yield "the deck has too few cards"
        return
    except engine.PokerError as error:
        yield f"the engine refuses its actions: {error}"
        return
    if not replayed.rounds:
        yield "it has no rounds"
    elif replayed.is_over and not game.finished_at:
        yield "it is stored as running, but its replay is over"
    else:
        record = replayed.record()
        written = record if game.finished_at else _at_the_deal(game, replayed)
        yield from _against_record(game, record, written)
        if not _posts_its_stakes(record):
            yield "its blinds or antes are not those of its stakes"
        if game.rabbit and game.rabbit != rabbit_of(replayed):
            yield "its rabbit hunt does not show the cards that would have come"


def _is_a_deck(text: str, deck: engine.Cards, is_scripted: bool) -> bool:
    """A script gives only the cards that it needs."""
    try:
        return set(engine.Deck(load_letters(text)).order) == set(deck) or is_scripted
    except engine.CardError:
        return False


def _posts_its_stakes(game: GameRecord) -> bool:
    stakes, forced = game.rules.stakes, game.setup.blinds + game.setup.antes
    if game.setup.is_bomb_pot:
        return len(forced) == len(game.players) and len({bet.amount for bet in forced}) == 1
    due = {"small_blind": stakes.small_blind, "dead_blind": stakes.small_blind}
    due |= {"ante": stakes.ante, "straddle": stakes.straddle}
    return all(bet.amount == due.get(bet.kind, stakes.big_blind) for bet in forced)


def _at_the_deal(game: Game, replayed: engine.Game) -> GameRecord:
    players = [engine.Player(each.seat, each.name, each.money_before) for each in replayed.players]
    dealt = replayed.rules.new_game(
        players, replayed.deck.again(), number=game.number, setup=game.setup
    )
    dealt.advance()
    return dealt.record()


def _against_record(game: Game, record: GameRecord, written: GameRecord) -> Iterator[str]:
    """`written` is the moment at which the hands were stored: the deal, or the end."""
    seats = {hand.seat.number: hand.seat for hand in game.hands.all()}
    if len(game.hands.all()) != len(seats) or seats.keys() != record.players_by_seat.keys():
        yield "its hands are not those of its players"
        return
    yield from _rounds(game, record)
    yield from _hands(game, written, seats)
    expected = game_rows.game_row(game.table, record, (), game.started_at)
    if game.finished_at:
        game_rows.fill_in_results(expected, record, game.finished_at)
    yield from _fields("", game, expected, _GAME)
    details = game_rows.details_of(written)
    yield from _fields("", game.details, details, ["blinds", "pots"])
    for seat, made in details.hands.items():
        if game.details.hands.get(seat) != made:
            yield f"seat {seat}'s hand: the replay disagrees on what its cards make"


def _hands(game: Game, record: GameRecord, seats: game_rows.Seats) -> Iterator[str]:
    table, stored = game.table, {hand.seat_id: hand for hand in game.hands.all()}
    may_show_later = game.finished_at and table.has_blinds and table.origin == Table.Origin.SITE
    for expected in game_rows.hand_rows(game, record, seats):
        hand = stored[expected.seat_id]
        if may_show_later and hand.has_shown:
            expected.has_shown = True
        yield from _fields(f"seat {hand.seat.number}'s hand: ", hand, expected, _HAND)


def _rounds(game: Game, record: GameRecord) -> Iterator[str]:
    stored = game.rounds.all()
    if [each.number for each in stored] != [each.number for each in record.rounds]:
        yield f"its rounds are not the {len(record.rounds)} of its replay"
        return
    for row, round_, taken in zip(stored, record.rounds, dump_actions(record), strict=True):
        dealt = game_rows.round_row(game, round_)
        if (row.board, row.second_board) != (dealt.board, dealt.second_board):
            yield f"round {row.number}: the board is not the one that was dealt"
        actions = [
            each[:4] for each in game.details.actions_in(row.number)
        ]  # a file has no reasons
        replayed = [each[:4] for each in taken]
        if actions != replayed:
            yield f"round {row.number}: {_first_difference(actions, replayed)}"


def _first_difference(stored: Sequence[Any], replayed: Sequence[Any]) -> str:
    for ours, theirs in zip(stored, replayed, strict=False):
        if ours[:3] != theirs[:3]:
            return f"{_in_words(*ours[:3])} is stored, but the replay has {_in_words(*theirs[:3])}"
        if ours != theirs:
            return f"the rank stored with {_in_words(*ours[:3])} differs from the replay"
    return f"{len(stored)} actions are stored, but the replay has {len(replayed)}"


def _in_words(seat: int, kind: str, amount: int) -> str:
    return f"seat {seat}'s {kind}" + (f" of {amount}" if amount else "")


def _fields(whose: str, stored: object, expected: object, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        ours, theirs = getattr(stored, name), getattr(expected, name)
        if ours != theirs and name in _NEVER_PRINTED:
            yield f"{whose}the replay disagrees on {name}"
        elif ours != theirs:
            yield f"{whose}{name} is {shortened(ours)}, but the replay has {theirs}"
