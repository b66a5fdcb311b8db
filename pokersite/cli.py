"""The `pokersite` command. Each of the arena's workers imports this again, so it imports little."""

import gc
import os
import sys

# With Python's default of 700, a start would scan the newly loaded modules for garbage many times.
OBJECTS_BETWEEN_COLLECTIONS = 20_000

OVERVIEW = """\
Pokersite, a poker room.

  pokersite serve                 run the site
  pokersite serve --share         the same, with a link for friends anywhere
  pokersite play 6 10             let six bots play ten games here
  pokersite play 6 10 --rules holdem
                                  the same, in No-Limit Hold'em
  pokersite new_bot my_bot.py     write a bot to start from
  pokersite arena my_bot.py:MyBot shark
                                  measure bots against each other
  pokersite arena FOLDER          rank a whole class's bots
  pokersite connect URL my_bot.py:MyBot
                                  seat a bot at a table of any server
  pokersite new_rules mine.py     write house rules to start from
  pokersite import_hands day.phhs store PHH, PokerStars or Poker Now hands
  pokersite export_hands --format csv
                                  write finished games to standard output
  pokersite odds AhKh QsQd        each hand's equity, or a range's
  pokersite rank AhKd --board "Qh Jh Ts"
                                  name hands and say which wins
  pokersite audit                 replay every stored game, and balance every table
  pokersite backup                copy the database, while games run
  pokersite restore FILE          bring a backup back
  pokersite changepassword admin  set the admin's password

Add --help to any of them. `pokersite help` lists Django's commands too."""


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(OVERVIEW)
        return
    if sys.argv[1:] in (["version"], ["--version"]):  # Django would give its own
        from importlib.metadata import version

        print(f"pokersite {version('pokersite')}")
        return
    from pokersite.run_command import run

    run(*sys.argv[1:])
