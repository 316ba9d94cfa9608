"""One toy's set-up so far: what was found, what was agreed, and what is stored."""

import sys
from contextlib import redirect_stdout
from typing import Any

from gassy.settings import Settings, allowed_gpios
from gassy_common.errors import UserError
from gassy_tools.board import service, update
from gassy_tools.board.files import BoardFiles
from gassy_tools.board.link import RawRepl
from gassy_tools.setup.builder import Builder
from gassy_tools.setup.findings import Finding, Mend, describe
from gassy_tools.setup.probe import Look, Probe, look_of


class Stuck(Exception):
    """A fault has been named, and the steps that are left depend on its mending."""


class Session:
    def __init__(self, link: RawRepl, builder: Builder) -> None:
        service.require(link)
        stored = BoardFiles(link).read_settings()
        if stored is None:
            raise UserError(
                "her settings are unreadable, so her pins are unknown. Run `gassy flash`."
            )
        self.builder = builder
        self.first = self.stored = self.settings = stored
        # While this is True, she may have `stored` or `settings`.
        self.storing = False
        self.findings: list[Finding] = []
        # The parts that were seen to work, in order.
        self.proved: list[str] = []
        self.measured: dict[str, int] = {}
        # Signals whose pin was another's, and which have a stand-in until their own is found.
        self.displaced: set[str] = set()
        self.probe = Probe(link)
        self._link = link
        self._may_move = False
        self.probe.use(stored, may_move=False)

    @property
    def faults(self) -> list[Finding]:
        return [each for each in self.findings if not each.mended]

    def fitted(self, *names: str) -> list[str]:
        return [name for name in names if name in self.settings.pins]

    def look(self) -> Look:
        return look_of(self.probe.ask("look()"))

    def prove(self, part: str, text: str) -> None:
        if not any(each.part == part for each in self.faults):
            self.proved.append(part)
            self.builder.tell("note", f"ok: {text}", proved=part)

    def allow_moves(self) -> None:
        self._may_move = True
        self.probe.use(self.settings, may_move=True)

    def name(self, part: str, fault: str, mend: Mend | None = None, **details: Any) -> Finding:
        text = describe(part, fault, self.first, **details)
        finding = Finding(part, fault, text, mend.words(self.settings) if mend else [])
        self.findings.append(finding)
        self.builder.tell("finding", text, part=part, fault=fault)
        return finding

    def offer(self, part: str, fault: str, mend: Mend, caution: str = "", **details: Any) -> bool:
        finding = self.name(part, fault, mend, **details)
        question = f"{caution} Set {' '.join(finding.mend)}?".strip()
        finding.mended = self.builder.agrees("mend", question, part=part, mend=finding.mend)
        if finding.mended:
            self.adopt(mend)
        return finding.mended

    def adopt(self, mend: Mend) -> None:
        self.displaced = (self.displaced | self._ousted(mend)) - mend.pins.keys()
        self.settings = self.mended(mend)
        self.probe.use(self.settings, self._may_move)

    def mended(self, mend: Mend) -> Settings:
        """Her settings as they would be. A signal that loses its pin gets one that is given up."""
        now = self.settings
        given_up = {now.pins[name] for name in mend.pins} - set(mend.pins.values())
        stand_ins = {}
        for name in sorted(self._ousted(mend)):
            stand_ins[name] = min(given_up & set(allowed_gpios(name, now.board)))
            given_up.remove(stand_ins[name])
        return Settings(Mend(stand_ins).onto(mend.onto(now.given)))

    def store(self) -> None:
        """All that has been agreed, unless that would store a stand-in."""
        if not self.displaced and self.settings.given != self.stored.given:
            self.storing = True
            # A progress bar must not come between a jig's lines.
            with redirect_stdout(sys.stderr):
                update.store_settings(self._link, self.stored, self.settings)
            self.stored, self.storing = self.settings, False

    def _ousted(self, mend: Mend) -> set[str]:
        pins = self.settings.pins
        return {name for name in pins.keys() - mend.pins.keys() if pins[name] in mend.pins.values()}
