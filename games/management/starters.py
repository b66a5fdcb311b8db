"""What `new_bot` and `new_rules` share: writing a file for somebody to start from."""

import keyword
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from string import Template
from types import ModuleType

from django.core.management import CommandError


def write_starter(path: Path, package: ModuleType, *, taken: Collection[str], usual: str) -> str:
    """Copies the package's starter. Returns its class's name, which follows the file's."""
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", path.stem))
    name = unicodedata.normalize("NFKC", name)  # as Python does
    if not name.isidentifier() or keyword.iskeyword(name) or name in taken:
        name = usual
    starter = Path(str(package.__file__)).with_name("starter.py.txt")
    source = Template(starter.read_text("utf-8")).substitute(name=name)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except FileExistsError:
        raise CommandError(f"{path} exists already. Choose another name") from None
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    return name
