"""A game as the lines that `play` prints."""

from collections.abc import Iterable, Iterator

from games.engine import (
    ActionKind,
    Award,
    Cards,
    ClassicRules,
    GameRecord,
    Half,
    HoldemRules,
    PlayerRecord,
    RoundRecord,
    account_of,
    format_cards,
)
from games.formats.exported import ExportedGame
from games.formats.money import blinds_in, money_after, money_before
from games.formats.names import printable
from games.formats.wording import board_name, pot_name, round_name

# Programs read the lines of these two games, which have never named them.
_GO_WITHOUT_SAYING = (ClassicRules.label, HoldemRules.label)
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
    ActionKind.SHOW: "shows",
    ActionKind.MUCK: "mucks",
}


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


def heading(text: str) -> str:
    return f"------ {text} ------"


def _lines(game: GameRecord) -> Iterator[str]:
    name = f"{game.rules.deal_noun().capitalize()} {game.number}"
    yield heading(name if game.rules.has_blinds else f"Initialization {name}")
    if game.rules.title not in _GO_WITHOUT_SAYING or game.rules.is_house:
        yield game.rules.title
    yield from _lines_with_blinds(game) if game.rules.has_blinds else _classic_lines(game)
    for player in game.players:
        if money_after(game, player) == 0:
            yield f"{player.name} has no money left and leaves the table"
    yield heading(f"End of {name}")


def _lines_with_blinds(game: GameRecord) -> Iterator[str]:
    account, rules, text = account_of(game), game.rules, game.chip.text
    ante = f", ante {text(rules.stakes.ante)}" if rules.stakes.ante else ""
    yield "Bomb pot" if game.setup.is_bomb_pot else f"Blinds {blinds_in(game)}{ante}"
    for player in game.players:
        cards = format_cards(player.hand.cards) if player.hand else "cards not shown"
        button = ", button" if player.seat == game.setup.positions.button else ""
        stack = "unknown" if money_before(game, player) is None else text(player.money_before)
        yield f"{player.name} ({stack}{button}): {cards}"
    for round_, moves in account.rounds:
        yield heading(round_name(game, round_.number).capitalize())
        if len(round_.boards) > 1:
            for number, board in enumerate(round_.boards):
                yield f"{board_name(game, number).capitalize()}: {format_cards(board)}"
        elif round_.board:
            yield f"Community Cards: {format_cards(round_.board)}"
        for move in moves:
            kind, amount = move.action.kind, text(move.action.amount)
            if kind == ActionKind.UNCALLED:
                yield f"Uncalled bet of {amount} returned to {move.player.name}"
            else:
                words = _VERBS[kind].format(amount) + ", all-in" * move.is_all_in
                yield f"{move.player.name} {words}"
    yield heading("Results")
    yield from (_award(game, award) for award in account.awards)
    if game.rabbit:
        yield f"Rabbit hunt: {' / '.join(map(format_cards, game.rabbit))}"
    if game.rake:
        yield f"Rake: {text(game.rake)}"
    yield from _winners_and_money(game)


def _award(game: GameRecord, award: Award) -> str:
    pot = game.pots[award.pot]
    has_low = any((share.board, share.half) == (award.board, Half.LOW) for share in pot.shares)
    source = f"{award.half} half of the " * has_low + pot_name(game, award.pot)
    if len(game.boards) > 1 and len(pot.seats) > 1:
        source += f" on the {board_name(game, award.board)}"
    won = f"{award.player.name} wins {game.chip.text(award.amount)} from the {source}"
    hand = game.hand_on(award.board, award.player)
    if not (hand and hand.description and game.had_showdown):
        return won
    best = hand.low if award.half is Half.LOW and hand.low else hand
    return f"{won} with {best.description} ({format_cards(best.best_five)})"


def _classic_lines(game: GameRecord) -> Iterator[str]:
    first_round, *later_rounds = game.rounds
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
        choice = "fold" if action.kind == ActionKind.FOLD else f"bet {_plain(game, action.amount)}"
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
        stack = "unknown" if money is None else _plain(game, player.money)
        yield f"{player.name}: {stack}"


def _wins(game: GameRecord) -> Iterator[str]:
    for winner in game.winners:
        hand = winner.hand
        how = f" with {hand.description} ({_cards(hand.best_five)})" if hand else ""
        why = "" if game.had_showdown else ", as the others folded"
        yield f"{winner.name} wins {_plain(game, winner.net)}{how}{why}"


def _plain(game: GameRecord, chips: int) -> str:
    """Without commas, since programs read these lines."""
    return game.chip.sign + game.chip.digits(chips)


def _cards(cards: Cards) -> str:
    return ", ".join(card.classic for card in cards)
