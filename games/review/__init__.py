"""What a finished game can tell: its moments, its odds, and its players' figures."""
