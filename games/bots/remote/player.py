"""Asks the bot for its actions, shows it the finished games, and reports its faults."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from games.bots.errors import BotError
from games.bots.finished import FinishedGame
from games.bots.loading import Recipe
from games.bots.remote.client import Api, Json
from games.bots.remote.errors import RemoteError
from games.bots.remote.guarded import GuardedBot
from games.bots.remote.views import as_python, finished_from, view_from
from games.bots.view import View
from games.engine import CENT
from games.engine.chip import dollars_text
from games.house_rules import Outline
from games.plurals import counted


@dataclass
class RemotePlayer:
    bot: GuardedBot
    recipe: Recipe
    api: Api
    fold_on_fault: bool
    say: Callable[[str], None]
    notify: Callable[[str], None]
    act: Json = field(default_factory=dict)
    """The message for the latest turn. It may be sent again, but the bot is asked only once."""
    _last_game_read: int = 0
    _games: int = 0
    _net_cents: int = 0
    _faults: int = 0

    def skip_games_so_far(self, table: Json) -> None:
        self._last_game_read = _last_finished(table)

    def decide(self, update: Json) -> None:
        table, view = update["table"], view_from(update)
        try:
            action = self.bot.act(view)
        except BotError as fault:
            self._report(fault, table, table["game"], view)
            action = view.fold("My program went wrong")
        self.act = {"type": "act", "turn": update["you"]["turn"], "action": action.kind}
        self.act |= {"amount": view.rules.chip.dollars(action.amount), "reason": action.reason}

    def watch_new_games(self, table: Json, name: str) -> None:
        """Reads the API's records, because the updates can skip the end of a game."""
        for record in self._new_records(_last_finished(table)):
            if own := next((each for each in record["players"] if each["name"] == name), None):
                number, game = record["number"], finished_from(record, own["seat"])
                self._games += 1
                cents = CENT.chips(own["result"])
                self._net_cents += cents
                stack = dollars_text(own["money_after"])
                self.say(f"Game {number}: {_outcome(cents)}, has {stack}")
                try:
                    self.bot.watch(game)
                except BotError as fault:
                    self._report(fault, table, number, game)

    def print_summary(self, table: Json, name: str) -> None:
        parts = [f"{name} finished no game"]
        if self._games:
            parts = [f"{name} {_outcome(self._net_cents)} in {counted(self._games, 'game')}"]
            everybody = table["seats"] + table["left"]
            own = (each for each in everybody if each["name"] == name)
            parts += [f"place {each['place']} of {len(everybody)}" for each in own]
        if self._faults:
            parts.append(counted(self._faults, "fault"))
        self.say(", ".join(parts))

    def print_result(self, tournament: Json) -> None:
        you = tournament["you"]
        parts = [f"{you['name']} played {counted(self._games, 'game')}"]
        if you["place"]:
            parts.append(f"place {you['place']} of {tournament['n_players']}")
        if you["prize"]:
            parts.append(f"prize {dollars_text(you['prize'])}")
        self.say(", ".join(parts))

    def _new_records(self, last: int) -> Iterator[Json]:
        while self._last_game_read < last:
            try:
                page = self.api.games_after(self._last_game_read)
            except RemoteError as error:
                if error.code != "no_watchers":  # the bot has lost its seat, and so its access
                    raise
                page = []
            if not page:
                return
            for record in page:
                self._last_game_read = record["number"]
                yield record

    def _report(self, fault: BotError, table: Json, game: int, given: View | FinishedGame) -> None:
        """Only the first fault is reported in full. Without --fold-on-fault, it ends the run."""
        self._faults += 1
        when = "in" if isinstance(given, View) else "while watching"
        self.notify(f"{self.recipe.typed}, {when} game {game}: {fault}")
        if self._faults == 1:
            for line in self._details(fault, table, game, given):
                self.notify(line)
        if not self.fold_on_fault:
            advice = "With --fold-on-fault it would fold and play on"
            raise BotError(f"{self.recipe.typed} stopped at a fault in game {game}. {advice}")

    def _details(
        self, fault: BotError, table: Json, game: int, given: View | FinishedGame
    ) -> Iterator[str]:
        yield from fault.trace.splitlines()
        yield f"The game, once it is over: {self.api.address.page}games/{game}/"
        house = table.get("house_rules")
        method = "act" if isinstance(given, View) else "watch"
        if self.recipe.path:
            yield f"To make the same call again, add this to {self.recipe.path} and run that:"
            yield "from games.bots import FinishedGame, View"
            yield "from games.engine import STRUCTURES, ActionKind, Chip, Decision, Stakes"
            yield "from games.engine import parse_cards, rules_named"
            if house:
                yield "from games.house_rules import offer_rules"
            yield f"print({self.bot.class_name}().{method}({as_python(given)}))"
        rules = Outline.from_json(house).typed if house else table["rules"]
        arena = ["pokersite", "arena", self.recipe.typed, "random", "--rules", rules]
        yield f"To look for it without a table: {shlex.join(arena)}"


def _last_finished(table: Json) -> int:
    return int(table["game"] if table["game_over"] else max(0, table["game"] - 1))


def _outcome(cents: int) -> str:
    return f"{'won' if cents > 0 else 'lost'} {CENT.text(abs(cents))}" if cents else "broke even"
