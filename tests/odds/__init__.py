from games.engine import parse_cards


def hands_of(text):
    return [parse_cards(hand) for hand in text.split()]
