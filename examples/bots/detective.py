"""A bot with a memory. At the end, it folds a hand that is worse than a rival usually shows."""

from statistics import median

from games.bots import Action, FinishedGame, Strategy, View


class Detective(Strategy):
    def __init__(self) -> None:
        self.games: list[FinishedGame] = []

    def watch(self, game: FinishedGame) -> None:
        self.games = [*self.games[-9:], game]

    def act(self, view: View) -> Action:
        if len(view.board) < 5:
            return view.stay()
        for rival in view.players:
            shown = [
                view.rules.hand(game.shown[rival.seat], game.board).rank
                for game in self.games
                if rival.seat in game.shown
            ]
            if shown and not rival.has_folded and median(shown) < view.rank:
                return view.give_up(reason=f"Seat {rival.seat} usually has better")
        return view.stay()
