"""What house rules are, without their code. It is stored with each of their tables and games."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import lru_cache, partial
from typing import Any, NoReturn, Self

from games.engine import STRUCTURES, VARIANTS, Betting, Rules, RulesError, Street, parse_cards

HOOKS = ("hand", "low", "winners", "low_winners", "bet_limits")


@dataclass(frozen=True, kw_only=True)
class Outline:
    """Old rows must keep opening: rename no field."""

    name: str
    label: str
    text: str
    """The class's docstring."""
    file: str
    """Without its folder, which can say who owns the machine."""
    class_name: str
    fingerprint: str
    """Of the file's text and of the facts below."""
    bases: tuple[str, ...]
    """The names of the built-in variants that it derives from, the nearest first."""
    own: tuple[str, ...]
    """The methods that are the user's code."""
    deck: str
    """Empty if it is its base's."""
    hole_cards: int
    streets: tuple[Street, ...]
    wild_cards: str
    betting: str
    seats: int
    usual_stack: int

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        values = {each.name: stored[each.name] for each in fields(cls)}
        values |= {name: tuple(stored[name]) for name in ("bases", "own")}
        return cls(**values | {"streets": tuple(Street(*each) for each in stored["streets"])})

    def as_json(self) -> dict[str, Any]:
        lists = {name: list(getattr(self, name)) for name in ("bases", "own")}
        return asdict(self) | lists | {"streets": list(map(list, self.streets))}

    @property
    def typed(self) -> str:
        """As `--rules` takes it, in the file's own folder."""
        return f"{self.file}:{self.class_name}"

    @property
    def has_own_showdown(self) -> bool:
        return bool({*self.own} - {"bet_limits", "shuffled_deck"})

    def subclass_of(self, bases: tuple[type[Rules], ...], **members: Any) -> type[Rules]:
        """A variant with these facts."""
        members |= {
            "outline": self,
            "is_house": True,
            "names_any_hand": not {"hand", "low"} & {*self.own},
            "name": self.name,
            "label": self.label,
            "full_label": classmethod(lambda _: f"{self.label} (house rules)"),
            "how_to_win": self.text or self._usual_text(bases[0]),
            "hole_cards": self.hole_cards,
            "streets": self.streets,
            "wild_cards": frozenset(parse_cards(self.wild_cards)),
            "seats": self.seats,
            "usual_stack": self.usual_stack,
        }
        if self.deck:
            members["deck"] = tuple(parse_cards(self.deck))
        if self.betting:  # a field's default is only taken from an annotated dataclass
            members |= {"betting": STRUCTURES[self.betting]}
            members |= {"__annotations__": {"betting": Betting}}
        return dataclass(frozen=True)(type(self.class_name, bases, members))

    def _usual_text(self, base: type[Rules]) -> str:
        if self.has_own_showdown:
            return "These rules have no docstring, so ask their author who wins."
        return base.how_to_win


def outline_of(rules: Rules | type[Rules]) -> Outline | None:
    """None for a built-in variant."""
    return getattr(rules, "outline", None)


def is_loaded(rules: Rules | type[Rules]) -> bool:
    """False for a stand-in."""
    return not getattr(rules, "is_stand_in", False)


def variant_from(stored: Mapping[str, Any]) -> type[Rules]:
    """The rules of a stored outline, if this process has that very code, or else a stand-in."""
    offered = VARIANTS.get(stored["name"])
    if offered and (own := outline_of(offered)) and own.fingerprint == stored["fingerprint"]:
        return offered
    return stand_in(Outline.from_json(stored))


@lru_cache(maxsize=256)
def stand_in(outline: Outline) -> type[Rules]:
    """It knows every fact of the rules, so their games can be read. Their own hooks refuse."""

    def refuse(*_: object) -> NoReturn:
        raise RulesError(f"only the code in {outline.file} knows this about {outline.label}")

    return outline.subclass_of(
        tuple(VARIANTS[name] for name in outline.bases),
        is_stand_in=True,
        __reduce__=pickled_as(partial(stand_in, outline)),
        **dict.fromkeys({*outline.own} & {*HOOKS}, refuse),
    )


def pickled_as(make_class: Callable[[], type[Rules]]) -> Callable[[Rules], tuple[Any, ...]]:
    """A `__reduce__` for a class that another process cannot import, and must make again."""

    def reduce(rules: Rules) -> tuple[Any, ...]:
        choices = {each.name: getattr(rules, each.name) for each in fields(rules) if each.init}
        return _unpickle, (make_class, choices)

    return reduce


def _unpickle(make_class: Callable[[], type[Rules]], choices: dict[str, Any]) -> Rules:
    return make_class()(**choices)
