"""Plays random games under house rules, and watches for what no poker may do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import dropwhile
from random import Random
from typing import Any

from games.engine import (
    Action,
    ActionKind,
    Game,
    Options,
    Player,
    PokerError,
    Rules,
    RulesError,
    Viewer,
    format_cards,
    seen_by,
)
from games.house_rules.declaration import own_members
from games.house_rules.guard import Guard
from games.house_rules.outline import HOOKS

MOST_TURNS = 10_000
SECONDS_FOR_A_GAME = 5
MOST_PLAYERS_MOSTLY = 6

_WEIGHTS = {"fold": 1, "check": 8, "call": 6, "bet": 4, "raise": 2}
_MEMBERS = (*HOOKS, "hole_cards", "deck", "streets", "wild_cards", "hand_type", "betting")


@dataclass
class Trial:
    """One random game. The seed and its number decide all of it."""

    variant: type[Rules]
    seed: int
    number: int
    log: list[str] = field(default_factory=list)
    """What has happened so far, in lines."""
    had_showdown: bool = False

    def play(self) -> None:
        """Raises a `RulesError` for the first thing that is wrong."""
        try:
            self._guard.call(self._play_twice, seconds=SECONDS_FOR_A_GAME)
        except RulesError:
            raise
        except PokerError as error:
            raise self._guard.fault(f"the game refuses its own next step: {error}") from None

    @property
    def _guard(self) -> Guard:
        guard: Guard = vars(self.variant)["guard"]
        return guard

    def _play_twice(self) -> None:
        """A server deals a running game again after a restart, and must come to the same game."""
        first = self._play(self.log, is_checked=True)
        self.had_showdown = first.had_showdown
        if self._play([], is_checked=False).record() != first.record():
            raise self._guard.fault(
                "the same cards and bets gave another result. A hook must not use chance or memory"
            )

    def _play(self, log: list[str], *, is_checked: bool) -> Game:
        random = Random(f"{self.seed} {self.number}")
        game = self._new_game(random)
        for _ in range(MOST_TURNS):
            if game.is_over:
                log += [f"{each.name} ends with {each.money}" for each in game.players]
                return game
            if player := game.to_act:
                action = _any_action(game, random)
                log.append(f"{player.name}: {action.kind} {action.amount or ''}".rstrip())
                game.act(action)
                continue
            boards, is_deal = game.boards, not game.rounds
            game.advance()
            if is_deal:
                log += map(_holding, game.players)
            if game.boards != boards and game.board:
                log.append(f"Board: {' / '.join(map(format_cards, game.boards))}")
            if is_checked and (problem := _dealt_twice(game) or _shown(game)):
                raise self._guard.fault(problem)
        raise self._guard.fault(f"the game never ends: it is not over after {MOST_TURNS:,} turns")

    def _new_game(self, random: Random) -> Game:
        """Some stacks are tiny, and some games have a home game's options."""
        rules = self.variant()
        most = rules.max_players()
        count = random.randint(2, most if random.random() < 0.1 else min(most, MOST_PLAYERS_MOSTLY))
        sizes = random.choices((5, rules.usual_stack), (1, 9), k=count)
        players = [
            Player(seat, f"Player {seat}", random.randint(1, largest))
            for seat, largest in enumerate(sizes, start=1)
        ]
        options = Options(
            straddlers=range(count + 1) if random.random() < 0.1 else (),
            bomb_pot_ante=4 * (random.random() < 0.1),
            double_board=random.random() < 0.5,
            runs_twice=random.random() < 0.2,
        )
        deck = rules.shuffled_deck(random)
        return rules.next_game(players, deck, number=self.number, last=None, options=options)


def near_misses(variant: type[Rules]) -> Iterator[tuple[str, str]]:
    """Each of the user's names that looks like a misspelt hook, with that hook."""
    own: dict[str, Any] = own_members(variant.__mro__[1])
    unused = [name for name in _MEMBERS if name not in own]
    for name in own:
        if not hasattr(Rules, name) and name not in _MEMBERS:
            yield from ((name, hook) for hook in get_close_matches(name, unused, 1, 0.8))


def _any_action(game: Game, random: Random) -> Action:
    legal = game.legal_actions()
    (kind,) = random.choices(list(legal), [_WEIGHTS[each] for each in legal])
    least, most = legal[kind].get("min", 0), legal[kind].get("max", 0)
    return Action(ActionKind(kind), random.choice((least, least, random.randint(least, most))))


def _holding(player: Player) -> str:
    return f"{player.name} starts with {player.money_before}: {format_cards(player.cards)}"


def _dealt_twice(game: Game) -> str:
    cards = [*game.board]
    for second in game.boards[1:]:  # it starts as the first does, if the hand was run twice
        pairs = dropwhile(lambda pair: pair[0] is pair[1], zip(second, game.board, strict=True))
        cards += [card for card, _ in pairs]
    cards += [card for player in game.players for card in player.cards]
    if len({card.index for card in cards}) == len(cards):
        return ""
    twice = next(card for card in cards if cards.count(card) > 1)
    return f"a card was dealt twice: the {twice.name}"


def _shown(game: Game) -> str:
    for player in seen_by(Viewer(), game.record()).players:
        if player.hand and (player.has_folded or not game.had_showdown):
            return f"hidden cards were shown: everybody can see {player.name}'s, with no showdown"
    return ""
