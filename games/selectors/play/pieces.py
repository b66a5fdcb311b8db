"""A view's JSON text in pieces, which are encoded once and then joined for each viewer."""

from collections.abc import Container, Iterable

import orjson

from games.engine import GameRecord, Move, RoundRecord, Viewer, action_seen, moves_of
from games.formats.record import Json, move_json, round_json

Piece = tuple[bytes, int, bytes]
"""The text for anybody, a seat, and the text for those who may see that seat's cards."""

NO_SEAT = 0


def plain(text: bytes) -> Piece:
    return text, NO_SEAT, b""


def joined(pieces: Iterable[Piece], visible: Container[int | None]) -> bytes:
    return b"".join([uncovered if seat in visible else text for text, seat, uncovered in pieces])


def fields_of(values: Json) -> bytes:
    """An object without its braces, so that it can be joined to others."""
    return orjson.dumps(values)[1:-1]


class HandLog:
    """One game's `rounds_json`. It only grows, so each move is encoded once."""

    def __init__(self, game: GameRecord) -> None:
        self._pieces: list[Piece] = []
        self._public = Viewer(open_cards=game.rules.open_cards)
        self._players = game.players_by_seat
        self._money = {player.seat: player.money_before for player in game.players}
        self._bets: dict[int, int] = {}
        self._rounds = self._moves_in_round = 0

    def up_to(self, game: GameRecord) -> list[Piece]:
        """`game` may be older than the one before, as when a slow socket catches up."""
        length = sum([1 + len(round_.actions) for round_ in game.rounds])
        if length > len(self._pieces):
            for round_ in game.rounds[max(0, self._rounds - 1) :]:
                self._add_round(game, round_)
        return [*self._pieces[:length], plain(b"]}]")]

    def _add_round(self, game: GameRecord, round_: RoundRecord) -> None:
        if round_.number > self._rounds:
            opening = orjson.dumps(round_json(game, round_, [])).removesuffix(b"]}")
            self._pieces.append(plain((b"]}," if self._rounds else b"[") + opening))
            self._rounds, self._moves_in_round = round_.number, 0
            self._bets = dict.fromkeys(self._players, 0)
        actions = round_.actions[self._moves_in_round :]
        for move in moves_of(actions, self._players, self._money, self._bets):
            self._add_move(game, round_, move)

    def _add_move(self, game: GameRecord, round_: RoundRecord, move: Move) -> None:
        seat, comma = move.action.seat, b"," if self._moves_in_round else b""

        def text(visible: Container[int]) -> bytes:
            seen = Move(action_seen(move.action, self._public, visible), *move[1:])
            return comma + orjson.dumps(move_json(game, round_, seen))

        self._pieces.append((text(visible=()), seat, text(visible=[seat])))
        self._moves_in_round += 1
