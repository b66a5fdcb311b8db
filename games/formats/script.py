"""Plays a script's cards and decisions through the engine, which works out the rest."""

import itertools
from collections import Counter
from collections.abc import Iterator

from games.engine import (
    Action,
    ActionKind,
    ClassicRules,
    Deck,
    Game,
    Player,
    PokerError,
    Setup,
    Table,
)
from games.formats.script_file import (
    MAX_NUMBER,
    ScriptedAction,
    ScriptedGame,
    ScriptError,
    scripted_games,
)


def play_script(content: bytes) -> Iterator[Game]:
    """Each game, once it is over. Raises ScriptError, naming the line, at the first fault."""
    table, last = None, None
    for line, scripted in scripted_games(content):
        try:
            table = table or _table_for(scripted)
            if last and scripted.seats and scripted.number == table.games_played + 1:
                table = _after_comings_and_goings(table, scripted, *last)
            if table.games_played >= MAX_NUMBER:
                raise ScriptError(f"a table has no game after number {MAX_NUMBER:,}")
            game = table.next_game(_deck_for(scripted, table))
            _play(game, scripted)
        except PokerError as error:
            raise ScriptError(f"line {line}: {error}") from None
        last = scripted, game.setup
        yield game
    if table is None:
        raise ScriptError("the script has no games")


def _players_of(scripted: ScriptedGame) -> list[Player]:
    return [
        Player(seat, player.name, player.money_before or ClassicRules.usual_stack)
        for seat, player in zip(
            scripted.seats or itertools.count(1), scripted.players, strict=False
        )
    ]


def _after_comings_and_goings(
    table: Table, scripted: ScriptedGame, last: ScriptedGame, last_setup: Setup
) -> Table:
    """At a live table people join, leave, sit out and rebuy between games.

    Whoever plays on keeps the money that was computed for them, whatever the script says.
    """
    money = {(each.seat, each.name): each.money for each in table.players}
    should_have_money = {(each.seat, each.name) for each in last.players if each.money_after != 0}
    players = []
    for player in _players_of(scripted):
        stay = player.seat, player.name
        if stay in should_have_money and stay not in money:
            raise _not_at_the_table(player.name)
        players.append(Player(*stay, money.get(stay, player.money)))
    return Table(table.rules, players, games_played=table.games_played, last_setup=last_setup)


def _table_for(first: ScriptedGame) -> Table:
    players = _players_of(first)
    # A script may be cut from the middle of a table. Then only it can say whose turn is first.
    first_seat = 1
    if first.number != 1 and first.rounds and first.rounds[0].actions:
        opener = first.rounds[0].actions[0].player
        first_seat = next((player.seat for player in players if player.name == opener), 1)
    return Table(
        ClassicRules(),
        players,
        games_played=(first.number or 1) - 1,
        last_setup=Setup(first_seat - 1),
    )


def _deck_for(scripted: ScriptedGame, table: Table) -> Deck:
    """A deck stacked so that it deals the script's cards."""
    if table.ending:
        raise ScriptError(f"the table has ended, as only {table.players[0].name} has money left")
    _require_same_players(scripted, table)
    for player in scripted.players:
        if len(player.cards) != 2:
            raise ScriptError(f"{player.name} needs two cards, not {len(player.cards)}")
    if len(scripted.board) not in (3, 5):
        raise ScriptError(f"the board has three or five cards, not {len(scripted.board)}")

    cards_of = {player.name: player.cards for player in scripted.players}
    hands = [card for player in table.players for card in cards_of[player.name]]
    return Deck([*hands, *scripted.board])


def _require_same_players(scripted: ScriptedGame, table: Table) -> None:
    listed = Counter(player.name for player in scripted.players)
    seated = [player.name for player in table.players]
    for name, count in listed.items():
        if count > 1:
            raise ScriptError(f"two players are named {name}")
        if name not in seated:
            raise _not_at_the_table(name)
    for name in seated:
        if name not in listed:
            raise ScriptError(f"{name} is at the table, but gets no cards")


def _not_at_the_table(name: str) -> ScriptError:
    return ScriptError(f"{name} is not at the table, or has left it with $0")


def _play(game: Game, scripted: ScriptedGame) -> None:
    actions_by_round = dict(enumerate((round_.actions for round_ in scripted.rounds), start=1))
    game.advance()
    while not game.is_over:
        number = len(game.rounds)
        try:
            _play_round(game, actions_by_round.pop(number, []))
        except PokerError as error:
            raise ScriptError(f"round {number}: {error}") from None
        if number == 1 and len(game.remaining) > 1 and not len(game.deck):
            raise ScriptError("the game reaches round 2, so the board needs five cards")
        game.advance()
    if any(actions_by_round.values()):
        raise ScriptError(f"the game is over after round {len(game.rounds)}, but actions follow")


def _play_round(game: Game, actions: list[ScriptedAction]) -> None:
    for scripted in actions:
        if all(player.name != scripted.player for player in game.players):
            names = ", ".join(repr(player.name) for player in game.players)
            raise ScriptError(f"{scripted.player!r} acts, but the players are {names}")
        if game.to_act is None:
            raise ScriptError(f"{scripted.player} acts, but nobody has a turn left")
        if game.to_act.name != scripted.player:
            raise ScriptError(f"{scripted.player} acts, but it is {game.to_act.name}'s turn")
        if scripted.action == "bet" and scripted.amount is None:
            raise ScriptError(f"{scripted.player}'s bet has no amount")
        game.act(Action(ActionKind(scripted.action), scripted.amount or 0, scripted.reason or ""))
    if game.to_act:
        raise ScriptError(f"{game.to_act.name} has a turn, but no action")
