"""Compares all that a table's clients received with what is stored. It uses no engine code."""

from collections import Counter
from itertools import accumulate, pairwise

from tests.soak.transcript import actions_of
from tests.support.payouts import cents, check_payouts

PRIVATE = {"reason", "cards", "rank", "hand", "best_five", "low", "low_five", "second"}


def disagreements(transcripts):
    """One line for each, in the form "who, version: what"."""
    states, events, decisions = {}, {}, {}
    for transcript in transcripts:
        history, latest, updates = transcript.history, 0, transcript.updates()
        for before, update in pairwise([*updates[:1], *updates]):
            version, table = update["version"], update["table"]
            found = [*_against_history(update, history), *_about_answers(before, update)]
            if version < latest:
                found.append(f"the version went back from {latest}")
            if states.setdefault(version, state := _public(table)) != state:
                found.append("another update has this version and a different state")
            # The view that a socket gets first, or on catching up, has no events.
            if (told := update["events"]) and events.setdefault(version, told) != told:
                found.append("another update has this version and different events")
            if update["you"] and update["you"]["turn"] is not None:
                found += _about_turn(update, transcript, decisions)
            yield from (f"{transcript.name}, version {version}: {each}" for each in found)
            latest = version
    yield from _about_the_end(transcripts)


def disagreements_on_play(transcript):
    """For a tournament's table. Its players come and go, so the tournament follows their chips."""
    decisions, games = {}, transcript.history.games
    for update in (each for each in transcript.updates() if each["table"]["game"]):
        table, you = update["table"], update["you"]
        if table["game"] > len(games):
            found = [f"game {table['game']} is not stored"]
        else:
            found = list(_about_play(table, game := games[table["game"] - 1]))
            found += _about_cards(update | {"you": you if you and you["cards"] else None}, game)
        if you and you["turn"] is not None:
            found += _about_turn(update, transcript, decisions)
        yield from (f"{transcript.name}, version {update['version']}: {each}" for each in found)


def _against_history(update, history):
    table, final = update["table"], history.final
    if update["version"] > final["version"]:
        yield "the stored table has no such version"
    if update["version"] == final["version"] and _public(table) != _public(final["table"]):
        yield "the stored table is different"
    yield from _about_chat(update, history.chat)
    if table["game"] > len(history.games):
        yield f"game {table['game']} is not stored"
        return
    yield from _about_money(table, history)
    if table["game"]:
        game = history.games[table["game"] - 1]
        yield from _about_play(table, game)
        yield from _about_cards(update, game)
    if table["pending"]:
        yield from _about_changes(table, history)


def _about_play(table, game):
    seen, stored = _without_private(actions_of(table)), _without_private(actions_of(game))
    is_over = table["game_over"]
    if seen != (stored if is_over else stored[: len(seen)]):
        yield f"the actions are not those of game {game['number']}"
    if table["board"] != (game["board"] if is_over else game["board"][: len(table["board"])]):
        yield f"the board is not that of game {game['number']}"
    for board, whole in zip(table["boards"][1:], [*game["boards"][1:], []], strict=False):
        if board != whole[: len(board)]:
            yield f"the second board is not that of game {game['number']}"
    if table.get("rabbit_cards") not in (None, game.get("rabbit_cards")):
        yield f"the rabbit cards are not those of game {game['number']}"
    if is_over and table["winners"] != game["winners"]:
        yield f"the winners are not those of game {game['number']}"
    if any(share not in _shares(game) for share in _shares(table)):
        yield f"an awarded pot is not one of game {game['number']}"


def _shares(game):
    return [
        (pot["amount"], pot["players"], share)
        for pot in game.get("pots", [])
        for share in pot["winners"]
    ]


def _about_changes(table, history):
    """The hosts here only raise blinds and add to stacks, so a later change hides no lost one."""
    number, pending = table["game"], table["pending"]
    for game in history.games[number : number + 1]:
        if game["stakes"]["big_blind"] < pending["settings"].get("big_blind", 0):
            yield f"the new blinds did not reach game {number + 1}"
    made = [row for row in history.ledger if (row["kind"], row["game"]) == ("correction", number)]
    if sum(row["amount"] for row in made) < sum(each["amount"] for each in pending["corrections"]):
        yield f"a correction was not made after game {number}"


def _about_answers(before, update):
    """The hosts here approve every request, so one ends only with money or when it lapses."""
    earlier, table = before["table"], update["table"]
    asked = earlier["run_twice_asked"]
    if asked and earlier["game"] == table["game"] and set(table["run_twice_asked"]) - set(asked):
        yield "an answer on running it twice was forgotten"
    if before["request"] and not update["request"]:
        own = [s["brought"] for s in earlier["seats"] if s["name"] == before["request"]["name"]]
        now = [s["brought"] for s in table["seats"] if s["name"] == before["request"]["name"]]
        if before["request"]["status"] == "asked" and now == own:
            yield "a request was forgotten"


def _about_cards(update, game):
    """The history is this client's own, so a card that they should never see disagrees too."""
    stored = {player["seat"]: player["cards"] for player in game["players"]}
    seen = [seat for seat in update["table"]["seats"] if seat["cards"]]
    if (you := update["you"]) and you["seat"] in stored:
        seen.append(you)
    for seat in seen:
        if seat["cards"] != stored.get(seat["seat"]):
            yield f"seat {seat['seat']}'s cards are not those of game {game['number']}"


def _about_money(table, history):
    """Nobody leaves these tables, so each has what they brought, won and lost."""
    seats = table["seats"]
    if sum(cents(seat["brought"]) - cents(seat["money"]) for seat in seats) != cents(table["pot"]):
        yield "the money does not add up"
    net = _net_so_far(table, history.games)
    for seat in seats:
        name = seat["name"]
        bought = accumulate(cents(row["amount"]) for row in history.ledger if row["name"] == name)
        if cents(seat["brought"]) not in bought:
            yield f"what {name} brought is not in the ledger"
        if cents(seat["money"]) != cents(seat["brought"]) + net[name]:
            yield f"{name}'s money is not what the stored games leave them"


def _net_so_far(table, games):
    net = Counter()
    is_running = table["game"] > 0 and not table["game_over"]
    for game in games[: table["game"] - is_running]:
        for player in game["players"]:
            net[player["name"]] += cents(player["money_after"]) - cents(player["money_before"])
    if is_running:
        for action in actions_of(table):
            net[action["player"]] -= cents(action.get("paid", action["amount"]))
        for pot in table["pots"]:
            for share in pot["winners"]:
                net[share["player"]] += cents(share["amount"])
    return net


def _about_chat(update, chat):
    if update["table"]["chat_lines"] > len(chat):
        yield "it counts more chat than is stored"
    for event in update["events"]:
        if event["type"] == "chat" and not any(event == line | {"type": "chat"} for line in chat):
            yield f"chat line {event['number']} is not the stored one"


def _about_turn(update, transcript, decisions):
    table, turn = update["table"], update["you"]["turn"]
    number, place = table["game"], len(actions_of(table))
    if decisions.setdefault(turn, (number, place)) != (number, place):
        yield f"turn {turn} names two decisions"
    games = transcript.history.games[number - 1 : number]
    stored = [action for game in games for action in actions_of(game)[place : place + 1]]
    sent = transcript.acts.get(turn, {"action": None}) | {"player": transcript.name}
    if not any(sent.items() <= action.items() for action in stored):
        yield f"what is stored for turn {turn} is not what its player sent"


def _about_the_end(transcripts):
    history = transcripts[0].history
    if (status := history.final["table"]["status"]) != "finished":
        yield f"the table is {status}, not finished"
    for game in filter(lambda each: each["betting"], history.games):
        try:
            check_payouts(game)
        except AssertionError:
            yield f"the referee would pay game {game['number']} otherwise"
    said = Counter(text for transcript in transcripts for text in transcript.said)
    spoken = Counter(line["text"] for line in history.chat if not line["notice"])
    for text in spoken - said:
        yield f'"{text}" is stored more often than it was said'
    for line in history.chat:
        if line["notice"] and line["text"].startswith("ran out of time"):
            yield f"{line['name']} was timed out"


def _public(table):
    rounds = [each | {"actions": _without_private(each["actions"])} for each in table["rounds"]]
    summary = [each | {"rows": _without_private(each["rows"])} for each in table["summary"]]
    seats = _without_private(table["seats"])
    return table | {"seats": seats, "rounds": rounds, "summary": summary, "requests": []}


def _without_private(rows):
    return [{name: row[name] for name in row.keys() - PRIVATE} for row in rows]
