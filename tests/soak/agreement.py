"""Compares all that a table's clients received with what is stored. It uses no engine code."""

from collections import Counter
from itertools import accumulate

from tests.soak.transcript import actions_of

PRIVATE = {"reason", "cards", "rank", "hand", "best_five"}


def disagreements(transcripts):
    """One line for each, in the form "who, version: what"."""
    states, events, decisions = {}, {}, {}
    for transcript in transcripts:
        history, latest = transcript.history, 0
        for update in transcript.updates():
            version, table = update["version"], update["table"]
            found = list(_against_history(update, history))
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


def _about_play(table, game):
    seen, stored = _without_private(actions_of(table)), _without_private(actions_of(game))
    is_over = table["game_over"]
    if seen != (stored if is_over else stored[: len(seen)]):
        yield f"the actions are not those of game {game['number']}"
    if table["board"] != (game["board"] if is_over else game["board"][: len(table["board"])]):
        yield f"the board is not that of game {game['number']}"
    if is_over and table["winners"] != game["winners"]:
        yield f"the winners are not those of game {game['number']}"
    if any(pot["winners"] and pot not in game["pots"] for pot in table["pots"]):
        yield f"an awarded pot is not one of game {game['number']}"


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
    if sum(seat["money"] for seat in seats) + table["pot"] != sum(s["brought"] for s in seats):
        yield "the money does not add up"
    net = _net_so_far(table, history.games)
    for seat in seats:
        name = seat["name"]
        bought = accumulate(entry["amount"] for entry in history.ledger if entry["name"] == name)
        if seat["brought"] not in bought:
            yield f"what {name} brought is not in the ledger"
        if seat["money"] != seat["brought"] + net[name]:
            yield f"{name}'s money is not what the stored games leave them"


def _net_so_far(table, games):
    net = Counter()
    is_running = table["game"] > 0 and not table["game_over"]
    for game in games[: table["game"] - is_running]:
        for player in game["players"]:
            net[player["name"]] += player["money_after"] - player["money_before"]
    if is_running:
        for action in actions_of(table):
            net[action["player"]] -= action.get("paid", action["amount"])
        for pot in table["pots"]:
            for share in pot["winners"]:
                net[share["player"]] += share["amount"]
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
    said = Counter(text for transcript in transcripts for text in transcript.said)
    spoken = Counter(line["text"] for line in history.chat if not line["notice"])
    for text in spoken - said:
        yield f'"{text}" is stored more often than it was said'
    for line in history.chat:
        if line["notice"] and line["text"].startswith("ran out of time"):
            yield f"{line['name']} was timed out"


def _public(table):
    rounds = [each | {"actions": _without_private(each["actions"])} for each in table["rounds"]]
    return table | {"seats": _without_private(table["seats"]), "rounds": rounds}


def _without_private(rows):
    return [{name: row[name] for name in row.keys() - PRIVATE} for row in rows]
