"""Whether a club's page is as quick with 500 nights as with 50, in CPU time and in queries."""

import tempfile
from pathlib import Path

from benchmarks.commands import cost_in

REPORT = "club_page.txt"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cost_in(folder, "shell", "-c", "from benchmarks.stocked_club import main; main()")
        print((Path(folder) / REPORT).read_text())


if __name__ == "__main__":
    main()
