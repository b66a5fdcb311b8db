"""Each way in which today's answers differ from the release's on purpose, as CHANGELOG.md lists.

A change edits what is expected, so the new answer is held as strictly as the old one was.
"""

import copy
import operator
import re
from functools import partial

from tests.released.answers import load
from tests.released.comparing import parsed

IMPORTS = ["cents.phhs", "legal"]
WITH_HIDDEN_CARDS = [
    *("Classic, hidden", "Cash", "Sit-and-go", "Players only"),
    *("Hold'em, running", "Classic, running"),
]
WITH_PEOPLE = [*WITH_HIDDEN_CARDS, "Classic, open", "Hold'em, open"]
PEOPLE = ["Ann", "Ben", "Cy", "Di: folds", "Ed", "Flo", "Zoë"]


def expected_today():
    saved = load("answers")
    for part in ("answers", "afterwards"):
        saved[part] = {each: parsed(each, answer) for each, answer in saved[part].items()}
    for label, view in _views(saved):
        allow_for_the_restart(view)
        presets_have_no_minimum(view)
        if label in IMPORTS + WITH_PEOPLE:  # these tables are link-only
            view["table"]["public"] = False
    for change in CHANGES:
        change(saved["answers"])
    return saved


def _views(saved):
    for question, answer in [*saved["answers"].items(), *saved["afterwards"].items()]:
        if "table" in answer.get("json", {}):
            yield re.search("<(.+)>", question)[1], answer["json"]
    for label, turns in saved["turns"].items():
        yield from ((label, view) for view in turns)


def allow_for_the_restart(view):
    """A version may skip but never goes back, and a running turn's clock starts afresh."""
    if "version" in view:
        view["version"] = partial(operator.le, view["version"])
    if clock := view["table"]["clock"]:
        view["table"]["clock"] = dict.fromkeys(clock, lambda moment: isinstance(moment, float))


def presets_have_no_minimum(view):
    if view.get("you"):
        view["you"].get("presets", {}).pop("Min", None)


def a_player_alone_with_bots_sees_their_cards(answers):
    """Ben went out of the sit-and-go before its eleventh game, which had no showdown."""
    seen = answers["Ann /api/tables/<Sit-and-go>/games/"]["json"]["games"]
    seen[10] = copy.deepcopy(_exported(answers, seen[10]))


def the_admin_sees_no_unshown_cards_of_people(answers):
    """Of a person's cards, the admin sees what a host without a seat does."""
    for label in WITH_HIDDEN_CARDS:
        for game in answers[f"Host /api/tables/<{label}>/games/"]["json"]["games"]:
            exported = _exported(answers, game)
            for rows, seen, key in [
                (exported["players"], game["players"], "name"),
                (_actions(exported), _actions(game), "player"),
            ]:
                for row, seen_row in zip(rows, seen, strict=True):
                    if row[key] in PEOPLE:
                        row.update(seen_row)
            for player in game["players"]:
                if player["name"] in PEOPLE and not player["cards"]:
                    _hide_in_admin(answers, f"{label} Game {game['number']} ", player["name"])

    download = "spectator /api/tables/<Cash>/export/?format="  # no bot played there
    answers["pokersite export_hands <Cash> --format phh"]["hands"] = copy.deepcopy(
        answers[f"{download}phh"]["hands"]
    )
    answers["pokersite export_hands <Cash> --format csv"]["rows"] = [
        {column.removeprefix("\N{BYTE ORDER MARK}"): value for column, value in row.items()}
        for row in answers[f"{download}csv"]["rows"]
    ]


def _hide_in_admin(answers, heading, name):
    card = r"(?: \[[a-z ]+\])"
    rank_and_best_five = rf"(?: \d: [a-z, ]*[a-z]{card}*)?"
    hand = rf"({name}(?: \([a-z ]+\))?){card}{{2}}{rank_and_best_five}"
    for question, answer in answers.items():
        if re.match(r"admin /admin/games/(game|round)/\d", question) and heading in answer["page"]:
            answer["page"] = re.sub(hand, r"\1", answer["page"])


def _exported(answers, game):
    def identity(record):
        return record["number"], record["board"], [each["name"] for each in record["players"]]

    records = answers["pokersite export_hands --format json"]["records"]
    (found,) = (each for each in records if identity(each) == identity(game))
    return found


def _actions(game):
    return [action for round_ in game["rounds"] for action in round_["actions"]]


def an_import_with_a_dead_small_blind_has_its_stakes(answers):
    at = "spectator /api/tables/<legal>"
    game = answers[f"{at}/games/"]["json"]["games"][3]
    exported = answers[f"{at}/export/?format=json"]["records"][3]
    for record in (_exported_with_stakes(answers, game["stakes"]), exported, game):
        record["stakes"]["small_blind"] = 5
    for name in ("transcript", "pokerstars"):
        answer = answers[f"{at}/export/?format={name}"]
        answer["lines"] = [line.replace("$0/$10", "$5/$10") for line in answer["lines"]]


def _exported_with_stakes(answers, stakes):
    records = answers["pokersite export_hands --format json"]["records"]
    (found,) = (each for each in records if each.get("stakes") == stakes)
    return found


def strangers_find_no_player_of_link_only_tables(answers):
    for question, answer in answers.items():
        if question.startswith("spectator /players/") and re.match(
            "Pokersite (Ann|Ben) ", answer["page"]
        ):
            answers[question] = {"status": 404}


def lists_put_each_winner_beside_what_they_won(answers):
    """Whoever collected the most comes first, and not the winner of the main pot."""
    on_the_site = {
        "Player 3 · one pair, aces · Side pot: Player 1": "Player 1 $200 Player 3 $180",
        "Player 2 · one pair, aces · Side pot: Player 1": "Player 1 $46 Player 2 $21",
        "Player 3 · three of a kind, kings · Side pot: Player 1 , Player 2": (
            "Player 1 $225 Player 2 $225 Player 3 $200"
        ),
        "Ben · one pair, aces · Side pot: Cy , Flo": "Cy $186 Ben $139 Flo $8",
        "Cy · one pair, aces · Side pot: Ben , Ann": "Ben $105 Cy $100 Ann $42",
    }
    in_the_admin = {
        "Player 3 +$120 , Player 1 +$40": "Player 1 +$40 Player 3 +$120",
        "Player 2 +$14 , Player 1 +$16": "Player 1 +$16 Player 2 +$14",
        "Player 3 +$150 , Player 1 +$25 (side pot) , Player 2 +$25": (
            "Player 1 +$25 Player 2 +$25 Player 3 +$150"
        ),
        "Ben +$105 , Cy +$90": "Cy +$90 Ben +$105",
        "Cy +$75 , Ben +$45": "Ben +$45 Cy +$75",
    }
    _reword(answers, "", on_the_site | in_the_admin)


def all_in_adjusted_leaves_folded_cards_in_the_deck(answers):
    """Only tables with open cards are affected, and Ann's total over all her tables."""
    moved = {
        "<Terminal table 3>": {"+$10": "+$12", "-$9": "-$11"},
        "<legal>": {"+$206": "+$210", "-$104": "-$108"},
        "<Hold'em, open>": {"+$96": "+$98", "-$34": "-$35", "+$1": "$0"},
        "Ann's browser /players/": {"-$111": "-$112"},
    }
    for where, figures in moved.items():
        for figure in figures.items():
            old, new = (f"adjusted {each} ".replace("-", "\N{MINUS SIGN}") for each in figure)
            _reword(answers, where, {old: new})


def standings_begin_with_the_payments_between_people(answers):
    """The ledger comes next, and then the charts."""
    parts = r"(Money by game .+ )(Ledger Player .+ )Who pays whom (.+ )(?=In play money)"

    def reordered(found):
        charts, ledger, payments = found.groups()
        between_people = (
            each[0]
            for each in re.finditer(r"(.+?) pays (.+?) \$\d+ ", payments)
            if each[1] in PEOPLE and each[2] in PEOPLE
        )
        return "".join([*between_people, ledger, charts])

    for question, answer in answers.items():
        if question.endswith("/standings/") and "page" in answer:
            answer["page"] = re.sub(parts, reordered, answer["page"])


def the_admin_lists_the_ante_with_the_blinds(answers):
    level, ante = "rising every 2 games ", "Ante $1, from the big blind "
    _reword(answers, "admin /admin/games/table/<Sit-and-go>/", {level + ante: ante + level})


def _reword(answers, where, replacements):
    pages = [answers[each] for each in answers if where in each and "page" in answers[each]]
    for old, new in replacements.items():
        assert any(old in answer["page"] for answer in pages), old
        for answer in pages:
            answer["page"] = answer["page"].replace(old, new)


def pokerstars_text_suits_trackers(answers):
    for question, answer in answers.items():
        if question.endswith("pokerstars") and "lines" in answer:
            hands = re.split(r"(?m)^(?=PokerStars Hand)", "".join(answer["lines"]))[1:]
            is_tournament = "<Sit-and-go>" in question
            answer["lines"] = [line for hand in hands for line in _lines(hand, is_tournament)]


def _lines(hand, is_tournament):
    """Play money, a long number, Eastern time, and open cards where their player stops."""
    hand = hand.replace("$", "").replace(" USD)", ")")
    dealt = dict(re.findall(r"(?m)^Dealt to (.+) (\[.+\])$", hand))
    if len(dealt) > 1:
        hand = re.sub(r"(?m)^Dealt to .+\n", "", hand)
        for name, cards in dealt.items():
            hand = hand.replace(f"\n{name}: folds\n", f"\n{name}: folds {cards}\n")
            hand = hand.replace(f"\n{name}: doesn't show hand", f"\n{name}: shows {cards} (…)")
    hand = re.sub(r"#\d+: (.+ UTC)", r"#…: \1 [… ET]", hand, count=1)
    if is_tournament:
        hand = hand.replace(
            ":  Hold'em No Limit", ": Tournament #…, 0+0 Hold'em No Limit - Level …"
        )
        hand = hand.replace("Table 'Sit-and-go'", "Table '… 1'")
    else:
        hand = hand.replace("-max Seat", "-max (Play Money) Seat")
    return [
        re.compile(re.escape(line).replace("…", ".+")).fullmatch if "…" in line else line
        for line in hand.splitlines(keepends=True)
    ]


def transcripts_say_hand(answers):
    for question, answer in answers.items():
        if "transcript" in question and "lines" in answer:
            answer["lines"] = in_todays_words("".join(answer["lines"])).splitlines(keepends=True)


def messages_say_hand(answers):
    for question, answer in answers.items():
        if "message" in answer.get("json", {}) and re.search("<(Players only|Hold'em)", question):
            message = answer["json"]["message"]
            answer["json"]["message"] = message.replace("game ", "hand ").replace("Game ", "Hand ")


def an_export_names_the_hands_that_it_leaves_out(answers):
    lines = answers["spectator /api/tables/<cents.phhs>/export/?format=pokerstars"]["lines"]
    lines[-1] = "# Hands left out, as PokerStars cannot hold them: 1 with an unknown stack (#3).\n"


def in_todays_words(transcript):
    """With blinds, a deal is a hand, and an uncalled bet is returned."""
    with_blinds = r"(?s)Initialization Game (\d+)( -+\nBlinds .+?End of) Game"
    transcript = re.sub(with_blinds, r"Hand \1\2 Hand", transcript)
    uncalled = r"(?m)^(.+) takes back (\S+), uncalled$"
    return re.sub(uncalled, r"Uncalled bet of \2 returned to \1", transcript)


CHANGES = [
    a_player_alone_with_bots_sees_their_cards,
    the_admin_sees_no_unshown_cards_of_people,
    an_import_with_a_dead_small_blind_has_its_stakes,
    strangers_find_no_player_of_link_only_tables,
    lists_put_each_winner_beside_what_they_won,
    all_in_adjusted_leaves_folded_cards_in_the_deck,
    standings_begin_with_the_payments_between_people,
    the_admin_lists_the_ante_with_the_blinds,
    pokerstars_text_suits_trackers,
    an_export_names_the_hands_that_it_leaves_out,
    messages_say_hand,
    transcripts_say_hand,
]
