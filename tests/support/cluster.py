"""Several real servers for one site, each with a data folder of its own, as on several machines."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.support.site import Site


@contextmanager
def servers(count, folder, *flags, **variables):
    """They start together, as they would after a power cut."""
    with ExitStack() as stack:
        sites = [
            stack.enter_context(Site(folder / f"server-{n}", **variables)) for n in range(count)
        ]
        with ThreadPoolExecutor(count) as starters:
            list(starters.map(lambda site: site.serve(*flags), sites))
        yield sites
        for site in sites:
            assert "Traceback" not in site.output
