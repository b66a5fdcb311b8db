"""A Hold'em game as the lines that `play` prints."""

from collections.abc import Iterator

from games.engine import ActionKind, GameRecord, Move, format_cards
from games.formats.money import blinds_in, dollars, money_before

_VERBS = {
    ActionKind.FOLD: "folds",
    ActionKind.CHECK: "checks",
    ActionKind.CALL: "calls {}",
    ActionKind.BET: "bets {}",
    ActionKind.RAISE: "raises to {}",
    ActionKind.SMALL_BLIND: "posts the small blind, {}",
    ActionKind.BIG_BLIND: "posts the big blind, {}",
    ActionKind.STRADDLE: "straddles {}",
    ActionKind.POST: "posts {} to play",
    ActionKind.DEAD_BLIND: "posts a dead small blind, {}",
    ActionKind.ANTE: "antes {}",
    ActionKind.UNCALLED: "takes back {}, uncalled",
    ActionKind.SHOW: "shows",
    ActionKind.MUCK: "mucks",
}


def heading(text: str) -> str:
    return f"------ {text} ------"


def _deed(game: GameRecord, move: Move) -> str:
    amount = game.chip.text(move.action.amount)
    return _VERBS[move.action.kind].format(amount) + (", all-in" if move.is_all_in else "")


def pot_name(game: GameRecord, number: int) -> str:
    if number == 0:
        return "main pot" if len(game.pots) > 1 else "pot"
    return f"side pot {number}" if len(game.pots) > 2 else "side pot"


def holdem_lines(game: GameRecord) -> Iterator[str]:
    stakes = game.rules.stakes
    ante = f", ante {game.chip.text(stakes.ante)}" if stakes.ante else ""
    yield heading(f"Initialization Game {game.number}")
    yield f"Blinds {blinds_in(game)}{ante}"
    for player in game.players:
        cards = format_cards(player.hand.cards) if player.hand else "cards not shown"
        button = ", button" if player.seat == game.setup.positions.button else ""
        money = money_before(game, player)
        stack = "unknown" if money is None else dollars(money, game.chip.currency)
        yield f"{player.name} ({stack}{button}): {cards}"
    for round_, moves in game.moves():
        yield heading(game.rules.streets[round_.number - 1].name.capitalize())
        if round_.board:
            yield f"Community Cards: {format_cards(round_.board)}"
        for move in moves:
            yield f"{move.player.name} {_deed(game, move)}"
    yield heading("Results")
    yield from _awards(game)
    if game.rake:
        yield f"Rake: {game.chip.text(game.rake)}"


def _awards(game: GameRecord) -> Iterator[str]:
    players = game.players_by_seat
    for number, pot in reversed(list(enumerate(game.pots))):
        for share in pot.shares:
            winner = players[share.seat]
            amount = game.chip.text(share.amount)
            won = f"{winner.name} wins {amount} from the {pot_name(game, number)}"
            hand = winner.hand if game.had_showdown else None
            yield f"{won} with {hand.description} ({format_cards(hand.best_five)})" if hand else won
