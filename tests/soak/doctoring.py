"""Ways to falsify a real table's history or transcripts, with what the checker must then say."""

from copy import deepcopy

from tests.soak.agreement import disagreements
from tests.soak.transcript import actions_of


def lose_the_last_game(transcript):
    transcript.history.games.pop()


def lose_an_action(transcript):
    for game in transcript.history.games:
        game["rounds"][0]["actions"].pop()


def repeat_an_action(transcript):
    for game in transcript.history.games:
        actions = game["rounds"][0]["actions"]
        actions.append(actions[-1])


def alter_a_bet(transcript):
    for game in transcript.history.games:
        game["rounds"][0]["actions"][0]["amount"] += 1


def alter_the_board(transcript):
    for game in transcript.history.games:
        game["board"] = game["board"][::-1] or ["As"]


def deal_other_cards(transcript):
    for game in transcript.history.games:
        for player in game["players"]:
            player["cards"] = player["cards"] and player["cards"][::-1]


def alter_the_winners(transcript):
    for game in transcript.history.games:
        game["winners"].append("Nobody")


def alter_a_result(transcript):
    transcript.history.games[0]["players"][0]["money_after"] += 1


def alter_a_buy_in(transcript):
    transcript.history.ledger[0]["amount"] += 1


def alter_the_chat(transcript):
    for line in transcript.history.chat:
        line["text"] += "!"


def lose_a_chat_line(transcript):
    transcript.history.chat.pop()


def repeat_a_chat_line(transcript):
    transcript.said.add("Hello")
    transcript.history.chat += [{"name": "Ann", "text": "Hello", "notice": False}] * 2


def time_somebody_out(transcript):
    transcript.history.chat.append({"name": "Ann", "text": "ran out of time", "notice": True})


def lose_the_last_version(transcript):
    transcript.history.final["version"] -= 1


def alter_the_last_state(transcript):
    transcript.history.final["table"]["seats"][0]["money"] += 1


def leave_the_table_running(transcript):
    transcript.history.final["table"]["status"] = "running"


def send_other_actions(transcript):
    for act in transcript.acts.values():
        act["action"] = "check" if act["action"] == "fold" else "fold"


def go_back_a_version(transcript):
    transcript.packed.append(transcript.packed[0])


def fork_a_version(transcript):
    update = transcript.updates()[-1]
    update["table"]["speed"] += 1
    transcript.add(update)


def tell_other_events(transcript):
    update = transcript.updates()[-1]
    transcript.add(update | {"events": [{"type": "pause"}]})
    transcript.add(update | {"events": [{"type": "resume"}]})


def mint_a_dollar(transcript):
    update = transcript.updates()[-1]
    update["table"]["pot"] += 1
    transcript.add(update)


def use_a_turn_again(transcript):
    updates = [each for each in transcript.updates() if each["you"] and actions_of(each["table"])]
    for update in updates:
        update["you"]["turn"] = 1
        transcript.add(update)


# A short run may have no change of blinds, correction or second board to lose. So in these three,
# the client is shown one that the history lacks.


def lose_the_new_blinds(transcript):
    pending = {"settings": {"big_blind": 10**6}, "corrections": []}
    for update in transcript.updates():
        if update["table"]["stakes"]:
            transcript.add(update | {"table": update["table"] | {"pending": pending}})


def lose_the_corrections(transcript):
    update = transcript.updates()[-1]
    pending = {"settings": {}, "corrections": [{"seat": 1, "amount": 10**6}]}
    transcript.add(update | {"table": update["table"] | {"pending": pending}})


def lose_the_second_board(transcript):
    update = transcript.updates()[-1]
    boards = [update["table"]["board"], ["As", "As", "As"]]
    transcript.add(update | {"table": update["table"] | {"boards": boards}})


def swap_the_results(transcript):
    for game in transcript.history.games:
        first, second, *_ = game["players"]
        first["result"], second["result"] = second["result"], first["result"]


def ask_again(transcript):
    update = transcript.updates()[-1]
    for asked in ([1], [1, 2]):
        transcript.add(update | {"table": update["table"] | {"run_twice_asked": asked}})


def forget_a_request(transcript):
    update = transcript.updates()[-1]
    transcript.add(update | {"request": {"name": transcript.name, "status": "asked"}})
    transcript.add(update | {"request": None})


FALSEHOODS = {
    lose_the_last_game: "is not stored",
    lose_an_action: "the actions are not",
    repeat_an_action: "the actions are not",
    alter_a_bet: "the actions are not",
    alter_the_board: "the board is not",
    deal_other_cards: "cards are not",
    alter_the_winners: "the winners are not",
    alter_a_result: "money is not what the stored games leave",
    alter_a_buy_in: "is not in the ledger",
    alter_the_chat: "is not the stored one",
    lose_a_chat_line: "more chat than is stored",
    repeat_a_chat_line: "stored more often than it was said",
    time_somebody_out: "was timed out",
    lose_the_last_version: "no such version",
    alter_the_last_state: "the stored table is different",
    leave_the_table_running: "not finished",
    send_other_actions: "not what its player sent",
    go_back_a_version: "the version went back",
    fork_a_version: "a different state",
    tell_other_events: "different events",
    mint_a_dollar: "does not add up",
    use_a_turn_again: "names two decisions",
    lose_the_new_blinds: "the new blinds did not reach",
    lose_the_corrections: "a correction was not made",
    lose_the_second_board: "the second board is not",
    swap_the_results: "the referee would pay",
    ask_again: "running it twice was forgotten",
    forget_a_request: "a request was forgotten",
}


def unnoticed_falsehoods(tables):
    """A table can be too short for one to show, so each may be tried on all of them."""

    def is_noticed(doctor, complaint, table):
        transcripts = deepcopy(table.transcripts)
        doctor(transcripts[0])
        return any(complaint in line for line in disagreements(transcripts))

    return [
        doctor.__name__
        for doctor, complaint in FALSEHOODS.items()
        if not any(is_noticed(doctor, complaint, table) for table in tables)
    ]
