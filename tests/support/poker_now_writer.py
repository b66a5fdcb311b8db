"""Writes the engine's games as Poker Now would have logged them."""

from collections.abc import Iterator

from games.engine import GameRecord, account_of

_NAMES = {
    "holdem": "Texas Hold'em",
    "omaha": "Omaha Hi",
    "omaha5": "Omaha 5 Hi",
    "omaha_hi_lo": "Omaha Hi/Lo (8 or Better)",
}
_WORDS = {
    "small_blind": "posts a small blind of",
    "big_blind": "posts a big blind of",
    "straddle": "posts a straddle of",
    "post": "posts a missed big blind of",
    "dead_blind": "posts a missing small blind of",
    "ante": "posts an ante of",
    "call": "calls",
    "bet": "bets",
    "raise": "raises to",
}


def is_dealt_at_poker_now(game):
    return game.rules.name in _NAMES and game.rules.betting.name != "fixed_limit"


def entries_of(game: GameRecord) -> Iterator[str]:
    """Oldest first, for `rooms.log`. Only the cards that were shown are in them."""
    money, account = game.chip.digits, account_of(game)
    names = {each.seat: f'"{each.name} @ {each.name.replace(" ", "-")}"' for each in game.players}
    button = names.get(game.setup.positions.button)
    title = f"{game.rules.betting.label.replace('-', ' ')} {_NAMES[game.rules.name]}"
    dealer = f"dealer: {button}" if button else "dead button"
    stacks = (
        f"#{each.seat} {names[each.seat]} ({money(each.money_before)})" for each in game.players
    )
    yield f"-- starting hand #{game.number} (id: h{game.number})  {title} ({dealer}) --"
    yield "Player stacks: " + " | ".join(stacks)
    second_run = []
    for round_, moves in account.rounds:
        if round_.board:
            street, n_new = game.rules.streets[round_.number - 1]
            first, *second = (f"{_cards(b[:-n_new])} [{_cards(b[-n_new:])}]" for b in round_.boards)
            yield f"{street.title()}: {first}"
            if game.was_run_twice:
                second_run += [f"{street.title()} (second run): {each}" for each in second]
            else:
                yield from (f"{street.title()} (second board): {each}" for each in second)
        yield from filter(None, (_entry(game, names[move.player.seat], move) for move in moves))
    yield from second_run
    for award in account.awards:
        yield f"{names[award.player.seat]} collected {money(award.amount)} from pot"
    yield f"-- ending hand #{game.number} --"


def _entry(game, name, move):
    kind, money = move.action.kind, game.chip.digits
    all_in = " and go all in" * move.is_all_in
    if kind == "ante" and game.setup.is_bomb_pot:
        return f"{name} calls {money(move.paid)}{all_in} (bomb pot bet)"
    if kind in _WORDS:
        return f"{name} {_WORDS[kind]} {money(move.paid if kind.is_dead else move.bet)}{all_in}"
    if kind == "uncalled":
        return f"Uncalled bet of {money(-move.paid)} returned to {name}"
    if kind == "show":
        return f"{name} shows a {_cards(move.player.hand.cards)}."
    return f"{name} {kind}s" if kind.is_decision else None


def _cards(cards):
    return ", ".join(str(card).replace("T", "10") for card in cards)
