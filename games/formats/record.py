"""The game record as JSON, for the API and `play --json`."""

from typing import Any

from games.engine import (
    DOLLAR,
    Account,
    Award,
    Cards,
    Chip,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    RoundRecord,
    Rules,
    Stakes,
    account_of,
)
from games.formats.money import money_after, money_before, net_of
from games.formats.wording import (
    NO_RESULT,
    RABBIT_TITLE,
    RESULT_TITLE,
    award_label,
    award_words,
    hands_in_words,
    move_words,
    pot_name,
    pots_title,
    rank_words,
    result_words,
    round_name,
)
from games.house_rules import outline_of

Json = dict[str, Any]


def game_json(game: GameRecord) -> Json:
    account = account_of(game)
    return {
        "number": game.number,
        "rules": game.rules.name,
        "betting": game.rules.betting and game.rules.betting.name,
        "chip": game.chip.dollars(1),
        "board": cards_json(game.board),
        "boards": [cards_json(board) for board in game.boards],
        "players": [_player_json(game, player) for player in game.players],
        "rounds": rounds_json(game, account),
        "winners": [player.name for player in game.winners],
        "showdown": game.had_showdown,
        "rake": game.chip.dollars(game.rake),
        "currency": game.chip.currency or None,
        **house_rules_json(game.rules),
        **blinds_json(game, account),
        "summary": summary_json(game, account),
    }


def blinds_json(game: GameRecord, account: Account | None = None) -> Json:
    """What a game with blinds adds to the record."""
    if not game.rules.has_blinds:
        return {}
    players = game.players_by_seat
    awards = (account or account_of(game)).awards if game.winners else []
    return {
        "button": game.setup.positions.button,
        "stakes": stakes_json(game.rules.stakes, game.chip),
        **({"bomb_pot": True} if game.setup.is_bomb_pot else {}),
        **({"ran_twice": True} if game.was_run_twice else {}),
        **({"rabbit_cards": list(map(cards_json, game.rabbit))} if game.rabbit else {}),
        "pots": [
            {
                "name": pot_name(game, number),
                "amount": game.chip.dollars(pot.amount),
                "players": [players[seat].name for seat in pot.seats],
                "winners": [_award_json(game, each) for each in awards if each.pot == number],
            }
            for number, pot in enumerate(game.pots)
        ],
    }


def rules_json(rules: Rules) -> Json:
    return {
        "rules": rules.name,
        "betting": rules.betting and rules.betting.name,
        "title": rules.title,
        **house_rules_json(rules),
    }


def house_rules_json(rules: Rules) -> Json:
    outline = outline_of(rules)
    return {"house_rules": outline.as_json()} if outline else {}


def stakes_json(stakes: Stakes, chip: Chip = DOLLAR) -> Json:
    return {
        "small_blind": chip.dollars(stakes.small_blind),
        "big_blind": chip.dollars(stakes.big_blind),
        "ante": chip.dollars(stakes.ante),
        "big_blind_ante": stakes.is_big_blind_ante,
    }


def rounds_json(game: GameRecord, account: Account | None = None) -> list[Json]:
    return [
        round_json(game, round_, [move_json(game, round_, move) for move in moves])
        for round_, moves in (account or account_of(game)).rounds
    ]


def round_json(game: GameRecord, round_: RoundRecord, actions: list[Json]) -> Json:
    return {
        "number": round_.number,
        "name": round_name(game, round_.number),
        "board": cards_json(round_.board),
        **({"boards": list(map(cards_json, round_.boards))} if len(round_.boards) > 1 else {}),
        "actions": actions,  # last, so that `HandLog` can add to it
    }


def summary_json(game: GameRecord, account: Account | None = None) -> list[Json]:
    """The hand log's parts after the rounds: the pots paid so far, the result and a rabbit hunt."""
    parts: list[Json] = []
    if game.pots and game.winners:
        rows = [_award_row(game, award) for award in (account or account_of(game)).awards]
        parts.append({"title": pots_title(game), "rows": rows})
    if game.is_over:
        losers = (each for each in game.players if each.net and not each.has_won)
        rows = [result_row(game, each) for each in (*game.winners, *losers)]
        parts.append({"title": RESULT_TITLE, "rows": rows} | ({} if rows else {"note": NO_RESULT}))
    if game.rabbit:
        boards = list(map(cards_json, game.rabbit))
        parts.append({"title": RABBIT_TITLE, "boards": boards, "rows": []})
    return parts


def result_row(game: GameRecord, player: PlayerRecord) -> Json:
    return {
        "player": player.name,
        "cards": cards_json(player.hand.cards) if player.hand else [],
        "hand": hands_in_words(game, player),
        "words": result_words(game, player),
        "won": player.net > 0 or (player.has_won and not game.pots),
    }


def hands_json(game: GameRecord, player: PlayerRecord) -> Json:
    """With two boards, `second` is their hand on the second."""
    hands = hand_json(player.hand)
    if len(game.boards) > 1 and (second := game.hand_on(1, player)):
        hands["second"] = hand_json(second)
    return hands


def hand_json(hand: HandRecord | None) -> Json:
    if hand is None:
        return {"cards": None, "rank": None, "hand": None, "best_five": None, "low": None}
    cards, rank, description, best_five, low = hand
    written: Json = {
        "cards": cards_json(cards),
        "rank": rank if description else None,
        "hand": description,
        "best_five": cards_json(best_five),
        "low": low and low.description,
    }
    return written | {"low_five": cards_json(low.best_five)} if low else written


def cards_json(cards: Cards) -> list[str]:
    return [card.notation for card in cards]


def move_json(game: GameRecord, round_: RoundRecord, move: Move) -> Json:
    action, rules = move.action, game.rules
    written = {
        "player": move.player.name,
        "action": str(action.kind),
        "amount": rules.chip.dollars(action.amount),
        "words": move_words(game, move),
        "rank": action.rank,
        "reason": action.reason or None,
    }
    if rules.has_blinds:
        written["paid"], written["all_in"] = rules.chip.dollars(move.paid), move.is_all_in
    if words := rank_words(game, round_, action):
        written["hand"] = words
    return written


def _award_json(game: GameRecord, award: Award) -> Json:
    return {
        "player": award.player.name,
        "amount": game.chip.dollars(award.amount),
        "board": award.board,
        "half": award.half.value,
        "label": award_label(game, award),
        "words": award_words(game, award),
    }


def _award_row(game: GameRecord, award: Award) -> Json:
    label, words = award_label(game, award), award_words(game, award)
    return {"player": award.player.name, "hand": label, "words": words, "won": True}


def _player_json(game: GameRecord, player: PlayerRecord) -> Json:
    return {
        "seat": player.seat,
        "name": player.name,
        **hands_json(game, player),
        "money_before": money_before(game, player),
        "money_after": money_after(game, player),
        "result": net_of(game, player),
    }
