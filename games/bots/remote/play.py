"""The bot's part of a stay: its turns, and the games that it finished."""

from collections.abc import Callable, Iterator

from games.bots.errors import BotError
from games.bots.remote.api import Api, Json
from games.bots.remote.errors import RemoteError
from games.bots.remote.faults import Faults
from games.bots.remote.guarded import GuardedBot
from games.bots.remote.reading import finished_from, view_from


class Play:
    def __init__(
        self, bot: GuardedBot, api: Api, faults: Faults, say: Callable[[str], None]
    ) -> None:
        self.act: Json = {}
        """The message for the latest turn. It may be sent again, but the bot is asked once."""
        self._bot = bot
        self._api = api
        self._faults = faults
        self._say = say
        self._read_up_to = self._games = self._net = 0

    def skip_games_so_far(self, table: Json) -> None:
        self._read_up_to = _last_finished(table)

    def decide(self, update: Json) -> None:
        table, view = update["table"], view_from(update)
        try:
            action = self._bot.act(view)
        except BotError as fault:
            self._faults.report(fault, table, table["game"], view)
            action = view.fold("My program went wrong")
        self.act = {"type": "act", "turn": update["you"]["turn"], "action": action.kind}
        self.act |= {"amount": action.amount, "reason": action.reason}

    def catch_up(self, table: Json, name: str) -> None:
        """Updates can skip a game's end, and the API's records cannot."""
        for record in self._new_records(_last_finished(table)):
            if own := next((each for each in record["players"] if each["name"] == name), None):
                number, game = record["number"], finished_from(record, own["seat"])
                self._games += 1
                self._net += game.result
                self._say(f"Game {number}: {_outcome(game.result)}, has ${own['money_after']:,}")
                try:
                    self._bot.watch(game)
                except BotError as fault:
                    self._faults.report(fault, table, number, game)

    def sum_up(self, table: Json, name: str) -> None:
        parts = [f"{name} finished no game"]
        if self._games:
            parts = [f"{name} {_outcome(self._net)} in {_counted(self._games, 'game')}"]
            everybody = table["seats"] + table["left"]
            own = (each for each in everybody if each["name"] == name)
            parts += [f"place {each['place']} of {len(everybody)}" for each in own]
        if self._faults.count:
            parts.append(_counted(self._faults.count, "fault"))
        self._say(", ".join(parts))

    def _new_records(self, last: int) -> Iterator[Json]:
        while self._read_up_to < last:
            try:
                page = self._api.games_after(self._read_up_to)
            except RemoteError as error:
                if error.code != "no_watchers":  # the seat has just gone, and the right to read
                    raise
                page = []
            if not page:
                return
            for record in page:
                self._read_up_to = record["number"]
                yield record


def _last_finished(table: Json) -> int:
    return int(table["game"] if table["game_over"] else max(0, table["game"] - 1))


def _outcome(net: int) -> str:
    return f"{'won' if net > 0 else 'lost'} ${abs(net):,}" if net else "broke even"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
