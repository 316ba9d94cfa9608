"""The self-test's checks, for a hold and for the doctor. They release no splat."""

from gassy import catalogue, faults
from gassy.cells import UNKNOWN
from gassy.checks import UNTRIED, Check
from gassy.mechanism.dispenser import DAZZLED, EMPTY, LOADED
from gassy.mechanism.gate import ARRIVED, HALFWAY, NUDGE, STALLED, TRIES
from gassy.mechanism.interlock import Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gassy.assembly import Assembly
    from gassy.timing import Steps


def examine(toy: "Assembly", splat_fell: bool) -> "Steps[list[Check]]":
    """One check for each part. `splat_fell` is whether the last lift has shown that she works."""
    advice = toy.advice
    doors = [_door(toy, "chamber"), _door(toy, "flap")]
    toy.voice.say(["testing"])
    finding, clip = yield from toy.voice.check(catalogue.built_in())
    # The servo moves in silence, as in her test of the cells at waking. So if they collapse under
    # it, they do so again at the restart, and she asks for new ones.
    yield from toy.until_quiet()
    toy.cells.judge(at_once=True)
    sight = yield from toy.dispenser.look()
    if advice.jam and advice.jam.cause in faults.IN_THE_BEAM and not sight.fault:
        advice.clear_jam()
    try:
        servo = yield from _servo(toy, sight.stock == EMPTY, splat_fell)
    except Stopped:
        servo = Check("servo", "forbidden")
    yield from toy.beams.shine(False)
    # Only now, since that move has loaded the cells, and may have shaken a bridged stack loose.
    toy.cells.judge(at_once=True)
    stock = yield from check_stock(toy)
    checks = [check_cells(toy)] + doors
    checks += [
        stock,
        Check("drop_beam", sight.fault),
        servo,
        _gate(toy),
        Check("sound", finding, clip=clip) if clip else Check("sound", finding),
        Check("settings", "" if toy.settings_readable else "unreadable"),
    ]
    for check in checks:
        log_check(toy, check)
    return checks


def log_check(toy: "Assembly", check: Check) -> None:
    toy.log.event("check", part=check.part.name, result=check.result, **check.measured)


def check_cells(toy: "Assembly") -> Check:
    level, has_divider = toy.cells.level, toy.settings_readable and "battery" in toy.settings.pins
    exactly = "impossible" if level == UNKNOWN and has_divider else level
    return Check("battery", level, exactly, mv=toy.cells.mv)


def check_stock(toy: "Assembly") -> "Steps[Check]":
    sight = yield from toy.dispenser.glance()
    if sight.stock != LOADED:
        return Check("stock", {DAZZLED: "sensor", EMPTY: "empty"}.get(sight.stock, "unfitted"))
    if toy.dispenser.stock_blind:
        return Check("stock", "dark")
    # Away from rest, the gate itself darkens the beam.
    return Check("stock", "" if toy.gate.at_rest else "not_at_rest")


def _door(toy: "Assembly", name: str) -> Check:
    if name not in toy.settings.pins:
        return Check(name, "unfitted")
    return Check(name, "open" if name in toy.interlock.open_doors() else "")


def _gate(toy: "Assembly") -> Check:
    if toy.advice.jam:
        return Check("gate", toy.advice.jam.cause)
    if toy.record.last_jam.name:
        return Check("gate", "earlier")
    return Check("gate", exactly="" if toy.record.counts["splats"] else UNTRIED)


def _servo(toy: "Assembly", empty: bool, splat_fell: bool) -> "Steps[Check]":
    """Needs the emitters on."""
    gate, stock, jam = toy.gate, toy.beams.stock, toy.advice.jam
    if not toy.servo.senses_current and not empty:
        return Check("servo", "unsensed")
    # By halfway, the gate has darkened a beam that shone through its empty pocket.
    out = yield from gate.move(HALFWAY if empty else NUDGE)
    out_ma = gate.peak_ma
    seen_moving = empty and stock is not None and stock.dark()
    home = yield from gate.rest(TRIES - 1)
    peak_ma = max(out_ma, gate.peak_ma)
    if home == STALLED:
        toy.advice.note_jam(faults.WEDGED)
    if STALLED in (out, home):
        return Check("servo", "stalled", peak_ma=peak_ma)
    if ARRIVED in (out, home):
        return Check("servo", "unlinked" if empty and not seen_moving else "", peak_ma=peak_ma)
    if not toy.servo.senses_current:
        return Check("servo", "" if seen_moving else "still")
    if splat_fell or seen_moving or toy.servo.shunt_failed:
        return Check("servo", "sensor")
    # A loose plug and a broken shunt read alike, until she has seen that nothing moves.
    still = empty or (jam and jam.cause == faults.STUCK)
    return Check("servo", "no_current" if still else "unproved", peak_ma=peak_ma)
