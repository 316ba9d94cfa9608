"""A board's list of the files that came with Gassy, by which an update knows all others.

releases.json holds the marks of each earlier release's compiled modules. Run this module in a
release's own checkout to print its entry.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from gassy_common import __version__, firmware
from gassy_common.errors import UserError
from gassy_tools.image.bytecode import compile_modules

PATH = "/gassy.json"
VERSION = 1
STARTERS = ("/boot.py", "/main.py")
PACKAGE = "/gassy"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def mark(path: str, contents_digest: str) -> str:
    """Stands for these contents at this path."""
    return digest(f"{path} {contents_digest}".encode())[:12]


def marks(files: Mapping[str, bytes]) -> set[str]:
    return {mark(path, digest(data)) for path, data in files.items()}


def in_package(path: str) -> bool:
    return path.startswith(PACKAGE + "/")


def this_release() -> str:
    return __version__


@cache
def earlier_releases() -> dict[str, set[str]]:
    """The marks of each one's modules, oldest first."""
    listed = json.loads(Path(__file__).with_name("releases.json").read_bytes())
    return {number: set(text.split()) for number, text in listed.items()}


def known_marks() -> set[str]:
    """All that is known to have come with Gassy, whatever a board's own list says."""
    built_in = marks(firmware.sources() | firmware.sounds()) | _modules(firmware.sources())
    return built_in.union(*earlier_releases().values())


def origin(files: Mapping[str, bytes]) -> str:
    """This release's number, but only if these files are its firmware, unchanged."""
    found, built_in = _modules(files), _modules(firmware.sources())
    if found == built_in and len(_stock_starters(files)) == len(STARTERS):
        return this_release()
    # The first of equals wins.
    known = [(this_release(), built_in), *reversed(earlier_releases().items())]
    number, modules = max(known, key=lambda each: len(each[1] & found))
    return f"a copy of {number}" if modules & found else "a program of your own"


def file(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The manifest, by its path, for a board that is given these files."""
    shipped = marks(firmware.sounds() | _stock_starters(files)) | _modules(firmware.sources())
    return _file(origin(files), shipped)


def with_starters(
    data: bytes, old: Mapping[str, bytes], new: Mapping[str, bytes]
) -> dict[str, bytes]:
    """A board's manifest, once another latch has been written into boot.py and main.py."""
    return _file(release(data), (read(data) or set()) - marks(old) | marks(new))


def release(data: bytes) -> str | None:
    """The `origin` of a board's firmware, if its manifest says."""
    try:
        named = json.loads(data)["release"]
    except (ValueError, LookupError, TypeError):
        return None
    return None if named is None else str(named)


def read(data: bytes) -> set[str] | None:
    """The marks, or None if this is no manifest."""
    try:
        stored = json.loads(data)
        if stored["version"] > VERSION:
            raise UserError("a newer Gassy installed this board. Upgrade Gassy on this computer.")
        return set(stored["shipped"])
    except (ValueError, LookupError, TypeError):
        return None


def _file(named: str | None, shipped: set[str]) -> dict[str, bytes]:
    listed = {"version": VERSION, "release": named, "shipped": sorted(shipped)}
    return {PATH: json.dumps(listed).encode()}


def _modules(files: Mapping[str, bytes]) -> set[str]:
    return marks(compile_modules({path: data for path, data in files.items() if in_package(path)}))


def _stock_starters(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        path: files[path] for path in STARTERS if firmware.is_starter(path, files.get(path, b""))
    }


if __name__ == "__main__":
    print(json.dumps({this_release(): " ".join(sorted(_modules(firmware.sources())))}))
