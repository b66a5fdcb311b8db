"""Three Hold'em games whose every figure can be worked out by hand.

Blinds are $1/$2 and all begin with $100. Ann always has aces, Ben kings and Cy queens, and the
board is 2c 7d 9h Js 4c.

1. Ann raises to $6, Ben calls and Cy folds. Ann bets $10 on the flop, Ben raises to $30 and Ann
   calls. They check it down, Ben shows first and Ann wins: Ann +38, Ben -36, Cy -2.
2. Ben and Cy fold to Ann's big blind, so Ann has no turn: Ann +1, Cy -1.
3. Cy calls, Ann folds and Ben checks. On the turn Ben bets his last $62 and Cy calls. Cy has two
   queens among 44 cards, and misses: Ann -1, Ben +65, Cy -64.
"""

from tests.support.room import Room


def evening(**settings):
    room = Room("Ann", "Ben", "Cy", rules="holdem", n_player=3, money=100, **settings).start()
    room.acts(("Ann", "raise", 6), ("Ben", "call"), ("Cy", "fold"))
    room.acts(("Ben", "check"), ("Ann", "bet", 10), ("Ben", "raise", 30), ("Ann", "call"))
    room.next_game()
    room.acts(("Ben", "fold"), ("Cy", "fold"))
    room.next_game()
    room.acts(("Cy", "call"), ("Ann", "fold"), ("Ben", "check"), ("Ben", "check"), ("Cy", "check"))
    room.acts(("Ben", "bet", 62), ("Cy", "call"))
    room.play_out()
    return room
