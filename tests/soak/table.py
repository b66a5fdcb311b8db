"""A table as its clients have seen it."""

import time

from tests.soak.rig import SoakError
from tests.soak.transcript import actions_of


class Table:
    def __init__(self, table_id):
        self.id = table_id
        self.clients = []
        self.status = "waiting"
        self.moves = []
        """When each step of play was taken, by the server's account, and when it was first seen."""
        self._position = ()

    @property
    def transcripts(self):
        return [client.transcript for client in self.clients]

    @property
    def unfinished_business(self):
        """What a kill would interrupt now, as the host last saw the table."""
        table = self.clients[0].view["table"]
        business = {
            "a change that waits": table["pending"],
            "a request": table["requests"],
            "a run-it-twice question": table["run_twice_asked"],
            "a hand with two boards": len(table["boards"]) > 1 and not table["game_over"],
        }
        return [name for name, is_there in business.items() if is_there]

    def notice(self, update):
        """Chat and fresh clocks raise the version too, but are not play."""
        table = update["table"]
        if table["failed"]:
            raise SoakError(f"table {self.id} failed, and was paused")
        is_finished = table["status"] == "finished"
        play = len(actions_of(table)), len(table["rounds"]), table["game_over"]
        if table["game"] and (position := (table["game"], *play, is_finished)) > self._position:
            self._position, self.status = position, table["status"]
            if update["events"]:  # without any, it may be old news from before a fault
                self.moves.append((update["now"], time.time()))
