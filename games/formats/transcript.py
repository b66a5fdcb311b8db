"""A game as the lines that `play` prints."""

from collections.abc import Iterable, Iterator

from games.engine import ActionKind, Cards, GameRecord, PlayerRecord, RoundRecord
from games.formats.exported import ExportedGame
from games.formats.holdem_transcript import heading, holdem_lines
from games.formats.money import money_after
from games.formats.names import printable


def transcript(game: GameRecord) -> str:
    return "\n".join(map(printable, _lines(game)))


def write_transcript(games: Iterable[ExportedGame]) -> Iterator[str]:
    last_table = None
    for game in games:
        if game.table.is_one_of_several and game.table.key != last_table:
            yield printable(heading(f"Table: {game.table.name}")) + "\n"
        last_table = game.table.key
        yield transcript(game.record) + "\n"
        if game.cuts_short:
            yield early_ending(game.record, game.cuts_short) + "\n"


def early_ending(last_game: GameRecord, n_games: int) -> str:
    """Why a table of bots stopped short. There is one reason."""
    survivor = next(player for player in last_game.players if player.money)
    return printable(
        f"The table ended early, after {last_game.number} of {n_games} games: "
        f"only {survivor.name} has money left."
    )


def _lines(game: GameRecord) -> Iterator[str]:
    if game.rules.has_blinds:
        yield from holdem_lines(game)
        yield from _winners_and_money(game)
    else:
        yield from _classic_lines(game)
    for player in game.players:
        if money_after(game, player) == 0:
            yield f"{player.name} has no money left and leaves the table"
    yield heading(f"End of Game {game.number}")


def _classic_lines(game: GameRecord) -> Iterator[str]:
    first_round, *later_rounds = game.rounds
    yield heading(f"Initialization Game {game.number}")
    yield from _deal(game.players, first_round.board)
    yield heading("Round 1")
    yield from _actions(game, first_round)
    for round_ in later_rounds:
        yield heading(f"Round {round_.number}")
        yield from _later_round(game, round_)
    yield heading("Results")
    yield from _winners_and_money(game)
    yield from _wins(game)


def _deal(players: Iterable[PlayerRecord], board: Cards) -> Iterator[str]:
    for player in players:
        yield f"{player.name}: {_cards(player.hand.cards) if player.hand else 'cards not shown'}"
    yield f"Community Cards: {_cards(board)}"


def _actions(game: GameRecord, round_: RoundRecord) -> Iterator[str]:
    players = game.players_by_seat
    for action in round_.actions:
        rank = "" if action.rank is None else f"rank {action.rank}, "
        choice = "fold" if action.kind == ActionKind.FOLD else f"bet ${action.amount}"
        yield f"{players[action.seat].name}: {rank}{choice}"


def _later_round(game: GameRecord, round_: RoundRecord) -> Iterator[str]:
    acted = {action.seat for action in round_.actions}
    still_in = [each for each in game.players if each.seat in acted or not each.has_folded]
    yield from _deal(still_in, round_.board)
    yield from _actions(game, round_)
    for player in still_in:
        if player.seat not in acted and player.staked == player.money_before:
            yield f"{player.name} stays in, with no money left to bet"
    for player in still_in:
        if player.has_shown and player.hand:
            yield f"{player.name} shows {player.hand.description}"


def _winners_and_money(game: GameRecord) -> Iterator[str]:
    winners = game.winners
    if winners:
        label = "Winner" if len(winners) == 1 else "Winners"
        yield f"{label}: {', '.join(winner.name for winner in winners)}"
    elif game.pots:
        yield "No winner is known"
    else:
        yield "No winner: everybody folded"
    for player in game.players:
        money = money_after(game, player)
        stack = "unknown" if money is None else game.chip.sign + game.chip.digits(player.money)
        yield f"{player.name}: {stack}"


def _wins(game: GameRecord) -> Iterator[str]:
    for winner in game.winners:
        hand = winner.hand
        how = f" with {hand.description} ({_cards(hand.best_five)})" if hand else ""
        why = "" if game.had_showdown else ", as the others folded"
        yield f"{winner.name} wins ${winner.net}{how}{why}"


def _cards(cards: Cards) -> str:
    return ", ".join(card.classic for card in cards)
