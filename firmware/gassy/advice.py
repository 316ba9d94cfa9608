"""What she tells a parent to do, and how that changes when it has been tried and has failed.

She remembers two complaints until a splat falls: her last jam, and her last other fault. They are
apart so that opening the flap to clear a jam does not make her forget the jam.
"""

from time import ticks_diff, ticks_ms

from gassy.clips import GROAN
from gassy.faults import DOOR, FAULTS, HANDS, NEVER, Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.drivers.log import Log
    from gassy.record import Complaint, Record
    from gassy.timing import Ticks

REPAIR = "repair"
TRIES_BEFORE_REPAIR = 2
# Longer than any refill. A remedy that she cannot feel is taken as tried after this.
MINUTE_MS = 60_000


class Advice:
    def __init__(self, record: "Record", log: "Log", feels_hands: bool) -> None:
        """She `feels_hands` if both doors have a switch."""
        # What she will say once she is quiet, and has saved what she must remember.
        self.to_say: list[str] = []
        # The jam that has not been cleared, and her advice for it.
        self.jam: Fault | None = None
        self.jam_sentences: list[str] = []
        self._record = record
        self._log = log
        self._feels_hands = feels_hands
        # Since she last gave any advice.
        self._hands_were_in = False
        # When she gave the advice whose try she is timing, for each complaint.
        self._asked_ms: dict[Complaint, Ticks] = {}

    def can_feel_the_cure(self, fault: Fault) -> bool:
        return self._feels_hands and fault.tried_by == HANDS

    def note_jam(self, name: str) -> None:
        """A jam that stands gets the same advice again, unless that has been tried since."""
        fault, complaint = FAULTS[name], self._record.last_jam
        if fault is not self.jam:
            self._record.add("jams_" + fault.cause)
        if fault is not self.jam or complaint.tried:
            self.jam_sentences = self._advise(complaint, fault.cause, fault)
        self.jam = fault
        self._log.event("jam", cause=fault.cause)

    def report_jam(self, name: str) -> None:
        self.note_jam(name)
        self.to_say += [GROAN] + self.jam_sentences

    def report_sapped(self, name: str) -> None:
        """A jam that tired cells may have caused. Until they are changed, no try has failed."""
        self._forget(self._record.last_jam)
        self.report_jam(name)
        self.give(["battery_low"])

    def clear_jam(self) -> None:
        if self.jam:
            self.jam = None
            self._log.event("cleared")

    def give(self, names: list[str]) -> None:
        """Queue her advice for faults that are no jam. She keeps count only of the first."""
        for name in names:
            fault = FAULTS[name]
            if name == names[0] and fault.tried_by != NEVER:
                self.to_say += self._advise(self._record.last_other, name, fault)
            else:
                self.to_say.append(fault.first)

    def note_try(self) -> None:
        """Somebody may have followed her advice: she has been off, or hands have been in."""
        for complaint in (self._record.last_jam, self._record.last_other):
            if not self._is_of_a_door(complaint):
                self._note_tried(complaint)

    def note_doors_shut(self) -> None:
        if self._is_of_a_door(self._record.last_other):
            self._forget(self._record.last_other)

    def note_visit(self) -> None:
        """Hands have been in, and have left."""
        self._hands_were_in = True
        self.clear_jam()
        self.note_try()

    def note_splat(self, despite: tuple[str, ...]) -> None:
        """It shows that all is mended, but for the faults that cut its stroke short."""
        self._forget(self._record.last_jam)
        if self._record.last_other.name not in despite:
            self._forget(self._record.last_other)

    def note_time(self, now_ms: "Ticks") -> None:
        for complaint in self._asked_ms:
            if ticks_diff(now_ms, self._asked_ms[complaint]) >= MINUTE_MS:
                self._note_tried(complaint)
                return

    def is_timing_a_door(self) -> bool:
        return self._record.last_other in self._asked_ms and self._is_of_a_door(
            self._record.last_other
        )

    def _advise(self, complaint: "Complaint", name: str, fault: Fault) -> list[str]:
        # A wedge and a stuck splat begin with the same advice, so they are one complaint.
        last = FAULTS.get(complaint.name)
        came_back = last is not None and last.first == FAULTS[name].first
        if not came_back:
            self._forget(complaint)
        elif fault.tried_by == DOOR:
            # Opening a door that rattles, to shut it better, is no new fault.
            name = complaint.name
        self._record.remember(complaint, name, complaint.failed_tries + complaint.tried)
        if complaint not in self._asked_ms and not self.can_feel_the_cure(fault):
            self._asked_ms[complaint] = ticks_ms()
        felt, self._hands_were_in = self._hands_were_in, False
        both = [fault.first] if fault.then == fault.first else [fault.first, fault.then]
        if complaint.failed_tries >= TRIES_BEFORE_REPAIR:
            return both + [REPAIR]
        if not came_back:
            return [fault.first]
        # If she has not felt the first advice being followed, it still stands.
        return [fault.then] if felt else both

    def _note_tried(self, complaint: "Complaint") -> None:
        self._asked_ms.pop(complaint, None)
        if complaint.name:
            self._record.remember(complaint, complaint.name, complaint.failed_tries, tried=True)

    def _forget(self, complaint: "Complaint") -> None:
        self._asked_ms.pop(complaint, None)
        self._record.remember(complaint, "", 0)

    def _is_of_a_door(self, complaint: "Complaint") -> bool:
        return complaint.name in FAULTS and FAULTS[complaint.name].tried_by == DOOR
