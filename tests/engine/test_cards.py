from random import Random, SystemRandom

import pytest

from games.engine import ALL_CARDS, CardError, Deck, format_cards, parse_cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("C2 S10 D11 H1", "2c Ts Jd Ah"),
        ("2c Ts Jd Ah", "2c Ts Jd Ah"),
        ("c2,s10, D12,  h13", "2c Ts Qd Kh"),
        ("AH kD", "Ah Kd"),
        ("H14 SA DT", "Ah As Td"),
        ("10s 10H", "Ts Th"),
        ("A♥ K♠\ufe0f ♦7 2♧", "Ah Ks 7d 2c"),
        ("AhKd10s2c", "Ah Kd Ts 2c"),
        ("\tAh\u00a0Kd\r\n", "Ah Kd"),
        ("", ""),
    ],
)
def test_cards_are_read_in_every_notation(typed, cards):
    assert format_cards(parse_cards(typed)) == cards


def test_every_card_reads_back_from_both_notations():
    assert parse_cards(" ".join(card.classic for card in ALL_CARDS)) == list(ALL_CARDS)
    assert parse_cards("".join(map(str, ALL_CARDS))) == list(ALL_CARDS)
    assert [card.index for card in ALL_CARDS] == list(range(52))


@pytest.mark.parametrize("word", ["X9", "H0", "H15", "1h", "11s", "A", "h", "AhK", "AhxKd", "??"])
def test_an_unknown_card_is_named(word):
    with pytest.raises(CardError, match="unknown card") as refusal:
        parse_cards(f"2c {word}")
    assert word in str(refusal.value)


@pytest.mark.parametrize("typed", ["Ah Ah", "H1 Ah", "H14 2c HA", "AhAh"])
def test_a_doubled_card_is_named_whatever_its_spelling(typed):
    with pytest.raises(CardError, match=r"ace of hearts .* appears twice"):
        parse_cards(typed)


def test_a_deck_deals_in_order_until_it_is_empty():
    deck = Deck(parse_cards("Ah Kd 2c"))
    assert (format_cards(deck.deal(2)), len(deck)) == ("Ah Kd", 1)
    with pytest.raises(CardError, match="1 left"):
        deck.deal(2)


def test_a_seed_repeats_a_shuffle():
    assert Deck.shuffled(Random(1)).order == Deck.shuffled(Random(1)).order
    assert set(Deck.shuffled(Random(1)).order) == set(ALL_CARDS)


def test_without_a_seed_the_operating_system_shuffles(monkeypatch):
    assert Deck.shuffled().order != Deck.shuffled().order
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: 0)
    assert Deck.shuffled().order == Deck.shuffled().order
