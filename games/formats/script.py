"""Scripts: text files with one classic game on each line, as a JSON record.

A script gives the cards and the decisions, and the engine works out the rest.
"""

import io
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated, BinaryIO, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainValidator
from pydantic import ValidationError as PydanticError

from games.engine import (
    CENT,
    DOLLAR,
    MAX_PLAYERS,
    Action,
    ActionKind,
    Amount,
    Cards,
    Chip,
    ClassicRules,
    Deck,
    Game,
    Player,
    PokerError,
    Rules,
    Setup,
    Table,
    parse_cards,
)
from games.engine.showdown import number_word, require_in_deck
from games.formats.files import JSON, NOT_TEXT, OUR_JSON, PHH, is_text, kind_of, numbered_lines
from games.formats.json_errors import describe_problem
from games.formats.names import clean_name

MAX_SCRIPT_MEGABYTES = 256
MAX_LINE_LENGTH = 100_000  # a game of 23 players takes about 8,000
MAX_NUMBER = 1_000_000_000


class ScriptError(PokerError):
    """A script that cannot be read or played."""


def _cards(value: object) -> Cards:
    if value is None:
        raise ValueError("the cards are hidden, and a script needs them all")
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise ValueError('write cards as text, such as ["Ah", "Kd"]')
    return tuple(parse_cards(value))


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


def _no_blinds(stakes: object) -> None:
    if stakes is not None:
        raise ValueError(
            "this game has blinds, and a script is for the classic game. "
            "`import_hands` reads it from a PHH export"
        )


def _chip(size: object) -> Chip:
    if size not in (1, 0.01):
        raise ValueError("expected 1 or 0.01")
    return DOLLAR if size == 1 else CENT


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


CardList = Annotated[Cards, PlainValidator(_cards)]
Name = Annotated[str, AfterValidator(clean_name)]
Dollars = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_a_boolean)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER), BeforeValidator(_not_a_boolean)]


class ScriptedAction(BaseModel):
    player: Name
    action: Annotated[Literal["bet", "fold"], BeforeValidator(_lower_case)]
    amount: Dollars | None = None
    reason: str | None = None


class ScriptedRound(BaseModel):
    actions: list[ScriptedAction]


class ScriptedPlayer(BaseModel):
    name: Name
    cards: CardList
    money_before: Annotated[Dollars, Field(gt=0, le=MAX_NUMBER)] | None = None
    # These two only show who joined or left, so a value of the wrong type is ignored.
    seat: object = None
    money_after: object = None


class ScriptedGame(BaseModel):
    """The parts of a game record that a script gives. The rest is computed, and so ignored."""

    stakes: Annotated[None, BeforeValidator(_no_blinds)] = None
    number: Positive | None = None
    chip: Annotated[Chip, PlainValidator(_chip)] = DOLLAR
    board: CardList
    players: Annotated[list[ScriptedPlayer], Field(min_length=2, max_length=MAX_PLAYERS)]
    rounds: list[ScriptedRound]

    def chips(self, dollars: Amount) -> int:
        if self.chip == DOLLAR and dollars % 1:
            raise ScriptError(f'{dollars} is not a whole number. For cents, add "chip": 0.01')
        return self.chip.chips(dollars)

    @property
    def seats(self) -> list[int] | None:
        """None unless every player has a seat, in rising order."""
        seats = [each.seat for each in self.players if type(each.seat) is int]
        are_usable = len(seats) == len(self.players) and seats == sorted(set(seats))
        return seats if are_usable and seats[0] >= 1 and seats[-1] <= MAX_PLAYERS else None


def read_script(file: BinaryIO) -> bytes:
    """The whole file, since a script is gone through twice and a pipe cannot be."""
    content = io.BytesIO()
    while chunk := file.read(2**20):
        content.write(chunk)
        if content.tell() > MAX_SCRIPT_MEGABYTES * 2**20:
            raise ScriptError(f"a script has at most {MAX_SCRIPT_MEGABYTES} MB")
    return content.getvalue()


def scripted_games(content: bytes) -> Iterator[tuple[int, ScriptedGame]]:
    """Each game with its line's number. Blank lines are passed over."""
    if (kind := kind_of(io.BytesIO(content))) not in (OUR_JSON, JSON, None):
        advice = ". `import_hands` reads it" if kind == PHH else ""
        raise ScriptError(f"this is {kind}, and a script is classic games in JSON{advice}")
    for number, line in _lines(content):
        try:
            yield number, ScriptedGame.model_validate_json(line)
        except PydanticError as error:
            problem = describe_problem(error.errors()[0], subject="the game")
            if line.startswith("[") or line == "{":
                problem += ". A script has one whole game on each line, with no list around them"
            raise ScriptError(f"line {number}: {problem}") from None


def _lines(content: bytes) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(io.BytesIO(content), longest=MAX_LINE_LENGTH):
        if not is_text(line):
            raise ScriptError(f"line {number}: {NOT_TEXT}")
        if len(line) > MAX_LINE_LENGTH:
            raise ScriptError(f"line {number}: a line has at most {MAX_LINE_LENGTH:,} characters")
        if line := line.strip():
            yield number, line


def play_script(content: bytes, variant: type[Rules] = ClassicRules) -> Iterator[Game]:
    """Each game, once it is over. Raises ScriptError, naming the line, at the first fault."""
    table, last = None, None
    for line, scripted in scripted_games(content):
        try:
            table = table or _table_for(scripted, variant)
            if scripted.chip != table.rules.chip:
                raise ScriptError('"chip" differs from the first game\'s. Split the script here')
            if last and scripted.seats and scripted.number == table.games_played + 1:
                table = _with_new_lineup(table, scripted, *last)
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


def _players_of(scripted: ScriptedGame, usual_stack: int) -> list[Player]:
    return [
        Player(seat, player.name, scripted.chips(player.money_before or usual_stack))
        for seat, player in zip(
            scripted.seats or itertools.count(1), scripted.players, strict=False
        )
    ]


def _with_new_lineup(
    table: Table, scripted: ScriptedGame, last: ScriptedGame, last_setup: Setup
) -> Table:
    """At a live table people join, leave, sit out and rebuy between games.

    Whoever plays on keeps the money that was computed for them, whatever the script says.
    """
    money = {(each.seat, each.name): each.money for each in table.players}
    should_have_money = {(each.seat, each.name) for each in last.players if each.money_after != 0}
    players = []
    for player in _players_of(scripted, table.rules.usual_stack):
        who = player.seat, player.name
        if who in should_have_money and who not in money:
            raise _not_at_the_table(player.name)
        players.append(Player(*who, money.get(who, player.money)))
    return Table(table.rules, players, games_played=table.games_played, last_setup=last_setup)


def _table_for(first: ScriptedGame, variant: type[Rules]) -> Table:
    players = _players_of(first, variant.usual_stack)
    # A script may be cut from the middle of a table. Then its first action shows who is first.
    first_seat = 1
    if first.number != 1 and first.rounds and first.rounds[0].actions:
        opener = first.rounds[0].actions[0].player
        first_seat = next((player.seat for player in players if player.name == opener), 1)
    return Table(
        variant(chip=first.chip),
        players,
        games_played=(first.number or 1) - 1,
        last_setup=Setup(first_seat - 1),
    )


def _deck_for(scripted: ScriptedGame, table: Table) -> Deck:
    """A deck stacked so that it deals the script's cards."""
    if table.ending:
        raise ScriptError(f"the table has ended, as only {table.players[0].name} has money left")
    _require_same_players(scripted, table)
    rules = table.rules
    for player in scripted.players:
        if len(player.cards) != rules.hole_cards:
            needed = number_word(rules.hole_cards)
            raise ScriptError(f"{player.name} needs {needed} cards, not {len(player.cards)}")
    sizes = list(itertools.accumulate(street.cards for street in rules.streets))
    if len(scripted.board) not in sizes:
        allowed = " or ".join(map(number_word, sizes))
        raise ScriptError(f"the board has {allowed} cards, not {len(scripted.board)}")

    cards_of = {player.name: player.cards for player in scripted.players}
    hands = [card for player in table.players for card in cards_of[player.name]]
    deck = Deck([*hands, *scripted.board])
    require_in_deck(rules, deck.order)
    return deck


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
            _play_round(game, actions_by_round.pop(number, []), scripted.chips)
        except PokerError as error:
            raise ScriptError(f"round {number}: {error}") from None
        if game.has_cards_to_come and len(game.remaining) > 1 and not len(game.deck):
            needed = number_word(len(game.board) + game.rules.streets[number].cards)
            reaches = f"the game reaches round {number + 1}"
            raise ScriptError(f"{reaches}, so the board needs {needed} cards")
        game.advance()
    if any(actions_by_round.values()):
        raise ScriptError(f"the game is over after round {len(game.rounds)}, but actions follow")


def _play_round(game: Game, actions: list[ScriptedAction], chips: Callable[[Amount], int]) -> None:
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
        amount = chips(scripted.amount or 0)
        game.act(Action(ActionKind(scripted.action), amount, scripted.reason or ""))
    if game.to_act:
        raise ScriptError(f"{game.to_act.name} has a turn, but no action")
