"""A replay in writing, and each hand's equity as a graph."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from games.engine import ActionKind, Amount, Cards, GameRecord, Move
from games.formats.money import net_of
from games.formats.wording import (
    RABBIT_TITLE,
    award_label,
    award_words,
    board_name,
    hands_in_words,
    move_words,
    pots_title,
    rank_words,
    round_name,
)
from games.review.all_ins import AllIn
from games.review.charts import Chart, Series, colour_of, line_chart
from games.review.equity import percent
from games.review.steps import Step

_LETTERS_ACROSS = 40  # the graph, at its narrowest
_WITH_WEIGHT = (ActionKind.BET, ActionKind.CALL, ActionKind.RAISE, ActionKind.STRADDLE)


@dataclass(frozen=True)
class Row:
    step: int
    anchor: str
    name: str
    hand: str
    words: str
    tone: str = ""
    note: str = ""
    reason: str = ""
    owns_anchor: bool = True


@dataclass(frozen=True)
class Outs:
    name: str
    cards: Cards
    board: str
    """Such as "second run". Empty if there is one board."""


@dataclass
class Part:
    step: int
    anchor: str
    title: str
    boards: tuple[Cards, ...]
    rows: list[Row] = field(default_factory=list)
    outs: list[Outs] = field(default_factory=list)
    """As they stood once this round's betting was over."""


@dataclass(frozen=True)
class Result:
    name: str
    session_id: int
    cards: Cards
    hand: str
    net: Amount | None
    expected: Amount | None
    """Their net on average, from where an all-in ended the betting."""


def log_of(game: GameRecord, steps: Sequence[Step]) -> list[Part]:
    parts: list[Part] = []
    for index, step in enumerate(steps):
        now = step.moment
        if now.is_deal:
            title = round_name(game, now.round.number).capitalize()
            parts.append(Part(index, step.anchor, title, now.round.boards))
        for move, anchor in zip(now.moves, step.action_anchors, strict=True):
            parts[-1].rows.append(_action_row(game, step, index, anchor, move))
        if now.is_deal or now.moves:
            parts[-1].outs = _outs(game, step)
        elif awards := _award_rows(game, step, index):
            if parts[-1].anchor:
                parts.append(Part(index, "", pots_title(game), ()))
            parts[-1].rows += awards
    if game.rabbit:
        parts.append(Part(len(steps) - 1, "rabbit", RABBIT_TITLE, game.rabbit))
    return parts


def results_of(game: GameRecord, all_in: AllIn | None, session_ids: dict[int, int]) -> list[Result]:
    """Winners first."""
    luck = all_in.luck if all_in else {}
    return [
        Result(
            player.name,
            session_ids[player.seat],
            player.hand.cards if player.hand else (),
            hands_in_words(game, player),
            net_of(game, player),
            game.chip.dollars(round(player.net - luck[player.seat]))
            if player.seat in luck
            else None,
        )
        for player in sorted(game.players, key=lambda each: (not each.has_won, each.has_folded))
    ]


def odds_chart(game: GameRecord, steps: Sequence[Step]) -> Chart | None:
    """A line for each hand in view. It is dashed until the last hidden hand is out."""
    series = []
    for player in game.players:
        if player.hand:
            shares = [100 * step.equities.shares.get(player.seat, 0) for step in steps]
            in_play = sum(player.seat in step.equities.shares for step in steps)
            points = list(enumerate(shares))[: in_play + 1]
            dashed = sum(step.equities.is_estimate for step in steps)
            series.append(Series(player.name, colour_of(player.seat), points, dashed))
    if not series or game.rules.is_house:
        return None
    return line_chart(
        series,
        x_range=(0, len(steps) - 1),
        columns=_round_marks(game, steps),
        rows=[0, 50, 100],
        label="{}%".format,
    )


def _outs(game: GameRecord, step: Step) -> list[Outs]:
    by_board = step.equities.by_board
    return [
        Outs(step.moment.players[seat].name, cards, board_name(game, board) if by_board else "")
        for board, equities in enumerate(by_board or [step.equities])
        for seat, cards in equities.outs.items()
    ]


def _round_marks(game: GameRecord, steps: Sequence[Step]) -> list[tuple[int, str]]:
    """A short round has room for its initial, or its number, alone."""
    deals = [index for index, step in enumerate(steps) if step.moment.is_deal]
    marks = []
    for number, (start, end) in enumerate(pairwise([*deals, len(steps) - 1]), start=1):
        name = round_name(game, number).capitalize()
        has_room = (end - start) / len(steps) * _LETTERS_ACROSS > len(name)
        marks.append((start, name if has_room else name.split()[-1][0]))
    return marks


def _action_row(game: GameRecord, step: Step, index: int, anchor: str, move: Move) -> Row:
    action = move.action
    hand = rank_words(game, step.moment.round, action)
    tone = "" if action.kind in _WITH_WEIGHT else "muted"
    words, note = move_words(game, move), _note(game, step, move)
    return Row(index, anchor, move.player.name, hand, words, tone, note, action.reason)


def _note(game: GameRecord, step: Step, move: Move) -> str:
    """The pot odds of a call beside the player's equity, where either is known."""
    equity = "" if step.equity is None else percent(step.equity)
    if equity and step.was_estimated:
        equity = f"about {equity} (estimate)"
    pot_odds = step.pot_odds
    if pot_odds and (equity or move.action.kind == ActionKind.CALL):
        pot, n_pots = game.chip.text(pot_odds.pot), len(pot_odds.pots)
        prize = f"a {pot} pot" if n_pots == 1 else f"{pot} in {n_pots} pots"
        stake = f"{game.chip.text(pot_odds.cost)} for {prize}"
        return f"{stake}: needed {percent(pot_odds.equity_needed)}" + (equity and f", had {equity}")
    has_side_pot = any(
        not each.money for each in step.moment.players.values() if each.seat != move.action.seat
    )
    return equity and f"Equity {equity}{' for the main pot' if game.pots and has_side_pot else ''}"


def _award_rows(game: GameRecord, step: Step, index: int) -> list[Row]:
    return [
        Row(
            index,
            step.anchor,
            award.player.name,
            award_label(game, award),
            award_words(game, award),
            "good",
            owns_anchor=not (place or step.moment.is_over),
        )
        for place, award in enumerate(step.moment.awards)
    ]
