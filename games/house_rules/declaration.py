"""Checks what a user's class declares, and makes its outline."""

import hashlib
import inspect
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePath
from reprlib import repr as shortened
from typing import Any

from games.engine import (
    STRUCTURES,
    VARIANTS,
    Card,
    Hand,
    OmahaRules,
    PokerError,
    Rules,
    Street,
    format_cards,
    require_distinct,
)
from games.house_rules.outline import HOOKS, Outline
from games.user_code import CodeError, UserFile

MOST_HOLE_CARDS = MOST_BOARD_CARDS = 7
LONGEST_NAME = 40
LONGEST_TEXT = 4000
LARGEST_USUAL_STACK = 1_000_000

_BUILT_IN = {variant: name for name, variant in VARIANTS.items()}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DEALING = ("new_game", "next_game", "shuffled_deck")
_FOR_TABLES = ("stakes", "fixed_bet", "chip", "open_cards")


def outline_for(variant: type[Rules], class_name: str, file: UserFile) -> Outline:
    declared = _Declaration(variant, class_name, file)
    declared.require_nothing_ignored()
    fewest_hole_cards = 2 if issubclass(variant, OmahaRules) else 1
    outline = Outline(
        name=declared.name(),
        label=declared.label(),
        text=declared.text(),
        file=PurePath(file.path).name.encode(errors="replace").decode(),
        class_name=class_name,
        fingerprint="",
        bases=tuple(_BUILT_IN[each] for each in variant.__mro__ if each in _BUILT_IN),
        own=declared.own_methods(),
        deck=declared.cards("deck"),
        hole_cards=declared.number("hole_cards", fewest_hole_cards, MOST_HOLE_CARDS),
        streets=declared.streets(),
        wild_cards=declared.cards("wild_cards"),
        betting=declared.betting(),
        seats=declared.number("seats", 2, declared.base.seats),
        usual_stack=declared.number("usual_stack", 1, LARGEST_USUAL_STACK),
    )
    declared.require_enough_cards(outline)
    everything = file.source + repr(replace(outline, file=""))
    digest = hashlib.sha256(everything.encode(errors="replace")).hexdigest()
    return replace(outline, fingerprint=digest[:16])


class _Declaration:
    def __init__(self, variant: type[Rules], class_name: str, file: UserFile) -> None:
        self._variant, self._class_name, self._file = variant, class_name, file
        self._own = own_members(variant)
        bases = [each for each in variant.__mro__ if each in _BUILT_IN]
        if not bases:
            raise self._fault("", f"{class_name} must be a subclass of ClassicRules or HoldemRules")
        self.base: type[Rules] = bases[0]

    def require_nothing_ignored(self) -> None:
        for name in self._own.keys() & _FOR_TABLES:
            raise self._fault(name, f"each table chooses its {name}, so rules cannot")
        for name in () if self.base.has_blinds else self._own.keys() & {"low", "betting"}:
            raise self._fault(name, f"{name} needs a game with blinds, such as HoldemRules")
        if "low_winners" in self._own and self._variant.low is Rules.low:
            raise self._fault("low_winners", "low_winners needs a method low as well")
        for name in self._own.keys() & HOOKS:
            if not inspect.isfunction(self._own[name]):
                raise self._fault(name, f"{name} must be a plain method, which takes self")

    def name(self) -> str:
        """A copy of a built-in variant's file goes by its class's name."""
        name = self._own.get("name")
        name = self._class_name if name in (None, *_BUILT_IN.values()) else name
        is_usable = isinstance(name, str) and re.fullmatch(rf"\w{{1,{LONGEST_NAME}}}", name)
        if not is_usable or name in _BUILT_IN.values():
            rule = f"up to {LONGEST_NAME} letters, digits and _, and no built-in game's"
            raise self._fault("name", f"the name must be {rule}, not {shortened(name)}")
        return str(name)

    def label(self) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self._class_name).strip()
        return self._words("label", self._own.get("label", words), 2 * LONGEST_NAME)

    def text(self) -> str:
        text = self._variant.__doc__ or ""
        if not text.strip() or text.startswith(f"{self._variant.__name__}("):  # from @dataclass
            text = self._own.get("how_to_win", "")
        return text and self._words("the docstring", text, LONGEST_TEXT)

    def own_methods(self) -> tuple[str, ...]:
        own = {name for name in self._own if name in (*HOOKS, *_DEALING)}
        if "hand_type" in self._own:
            hand_type = self._own["hand_type"]
            if not (inspect.isclass(hand_type) and issubclass(hand_type, Hand)):
                raise self._fault("hand_type", "hand_type must be a subclass of Hand")
            own.add("hand")
        return tuple(sorted(own))

    def number(self, name: str, least: int, most: int) -> int:
        value = getattr(self._variant, name)
        if type(value) is not int or not least <= value <= most:
            rule = f"a whole number from {least} to {most:,}"
            raise self._fault(name, f"{name} must be {rule}, not {shortened(value)}")
        return value

    def cards(self, name: str) -> str:
        cards = self._own.get(name, ())
        if not (isinstance(cards, Collection) and all(type(each) is Card for each in cards)):
            example = 'a list of cards, such as parse_cards("2c 2d")'
            raise self._fault(name, f"{name} must be {example}, not {shortened(cards)}")
        if name == "deck" and name in self._own and not cards:
            raise self._fault(name, "the deck is empty")
        try:
            require_distinct(cards)
        except PokerError as error:
            raise self._fault(name, f"{name}: {error}, so it could be dealt twice") from None
        return format_cards(sorted(cards, key=lambda card: card.index))

    def streets(self) -> tuple[Street, ...]:
        given: Any = self._variant.streets
        is_list = isinstance(given, list | tuple) and given
        if not (is_list and all(isinstance(each, tuple) and len(each) == 2 for each in given)):
            example = 'a list, such as [Street("pre-flop", 0), Street("flop", 5)]'
            raise self._fault("streets", f"streets must be {example}, not {shortened(given)}")
        for number, (_, cards) in enumerate(given):
            if type(cards) is not int or cards < min(number, 1):
                rule = "a whole number of cards, and only the first may deal none"
                raise self._fault("streets", f"each of the streets deals {rule}")
        if (total := sum(cards for _, cards in given)) > MOST_BOARD_CARDS:
            rule = f"at most {MOST_BOARD_CARDS} cards, not {total}"
            raise self._fault("streets", f"the streets may deal {rule}")
        return tuple(
            Street(self._words("a street's name", name, LONGEST_NAME), cards)
            for name, cards in given
        )

    def betting(self) -> str:
        betting = self._variant.betting
        if not self.base.has_blinds:
            return ""
        if not (betting and any(betting is each for each in STRUCTURES.values())):
            rule = "NO_LIMIT, POT_LIMIT or FIXED_LIMIT. For other bets, override bet_limits"
            raise self._fault("betting", f"betting must be {rule}")
        return betting.name

    def require_enough_cards(self, outline: Outline) -> None:
        needed = 2 * outline.hole_cards + sum(street.cards for street in outline.streets)
        if (size := len(self._variant.deck)) < needed:
            raise self._fault("deck", f"two players need {needed} cards, and the deck has {size}")

    def _words(self, name: str, text: object, longest: int) -> str:
        words = " ".join(text.split()) if isinstance(text, str) else ""
        if not words or len(words) > longest or _CONTROL.search(words):
            raise self._fault(name, f"{name} must be text of 1 to {longest:,} characters")
        return words

    def _fault(self, member: str, problem: str) -> CodeError:
        return CodeError(f"{self._file.where((), self._class_name, member)}: {problem}")


def own_members(variant: type[Rules]) -> dict[str, Any]:
    """What the user's classes define, unless a built-in variant comes first and hides it."""
    members: dict[str, Any] = {}
    for each in reversed(variant.__mro__):
        if each in _BUILT_IN or each in Rules.__mro__:
            members = {name: value for name, value in members.items() if name not in vars(each)}
        else:
            members |= vars(each)
    return members
