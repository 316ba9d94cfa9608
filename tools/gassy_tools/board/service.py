"""The computer's end of the firmware's `gassy.service`."""

from typing import Any

from gassy_common.errors import UserError
from gassy_tools.board.link import RawRepl

VERSION = 5

# An update writes boot.py last.
_LOAD = """
import os
try:
    os.stat('/boot.py'), os.stat('/main.py')
    from gassy import service
    print(service.VERSION)
except (ImportError, OSError, ValueError):
    print(0)
"""


def require(link: RawRepl) -> None:
    """Refuses a board whose firmware is not the one that these tools know."""
    version = link.parse(link.run(_LOAD))
    if version > VERSION:
        raise UserError("her firmware is newer than this program. Upgrade Gassy here.")
    if version < VERSION:
        raise UserError(
            f"Gassy's firmware on the board at {link.port} is missing, old or incomplete. "
            "Run `gassy flash`."
        )


class Service:
    def __init__(self, link: RawRepl) -> None:
        self._link = link
        require(link)
        link.run("toy = service.Service()")

    def history(self) -> Any:
        return self._link.ask("service.history()")

    def self_test(self) -> Any:
        return self._link.ask("toy.self_test()")

    def watch(self, known: dict[str, str]) -> dict[str, str]:
        return dict(self._link.ask(f"toy.watch({known!r})"))
