"""The fixture `gassy_toy`, which pytest offers wherever Gassy is installed."""

import warnings
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from gassy_sim.watched import Strict

_TOYS = pytest.StashKey[list["Strict"]]()
_FOLDERS = {"firmware": "copy of Gassy's firmware", "sounds": "recordings", "extras": "extras"}


def pytest_addoption(parser: pytest.Parser) -> None:
    for name, what in _FOLDERS.items():
        meaning = f"Your own {what}, for the fixture gassy_toy."
        parser.addoption(f"--gassy-{name}", metavar="DIR", help=meaning)
        parser.addini(f"gassy_{name}", meaning)


def _folder(config: pytest.Config, name: str) -> Path | None:
    if named := config.getoption(f"gassy_{name}"):
        return config.invocation_params.dir / str(named)
    named = config.getini(f"gassy_{name}")
    return config.rootpath / str(named) if named else None


@pytest.fixture
def gassy_toy(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Strict"]]:
    """Makes simulated toys. A rule of the referee that any of them breaks fails the test."""
    # Not at the top: every run of pytest loads this file, and most need no simulator.
    from gassy.board import GPIO_COUNT
    from gassy_sim import taps
    from gassy_sim.watched import Strict
    from gassy_tools import own

    yours = own.load(**{name: _folder(request.config, name) for name in _FOLDERS}).files
    toys = request.node.stash[_TOYS] = list[Strict]()

    def make(
        awake: bool = True, files: dict[str, bytes | None] | None = None, **given: Any
    ) -> Strict:
        toy = Strict(yours | (files or {}), **given)
        toys.append(toy)
        taps.tap(toy, range(GPIO_COUNT), toy.history.append)
        return toy.do("wake").forget() if awake else toy

    yield make
    for toy in toys:
        toy.processor.stop()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    try:
        return (yield)
    finally:
        # Even if the test failed by itself, since a crash is the likelier cause.
        for toy in item.stash.get(_TOYS, []):
            toy.outlast_a_hang()
            for error in toy.extras_errors:
                warnings.warn(f"an exception in the extras, {error}", stacklevel=1)
            if complaint := toy.referee.complaint():
                pytest.fail(f"a rule was broken {complaint}", pytrace=False)
