"""The `time` module."""

from collections.abc import Callable

from gassy_sim.fake.core import Core
from gassy_sim.fake.numbers import whole

PERIOD = 1 << 30
# A Pico's calendar starts at each power-up on 1 January 2021.
FIRST_SECOND = 1_609_459_200
_MASK = PERIOD - 1
_HALF = PERIOD // 2


def ticks_diff(end: int, start: int) -> int:
    diff = end - start
    # The limits are _HALF, written out because this is called more than any other.
    if diff < 2**29 and diff >= -(2**29):
        return diff
    return ((diff + _HALF) & _MASK) - _HALF


def ticks_add(ticks: int, delta: int) -> int:
    if not -(2**29) < delta < 2**29:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) & _MASK


def functions(core: Core, first_tick_ms: int) -> dict[str, Callable[..., object]]:
    clock = core.clock
    pass_time = core.pass_time
    origin_us = core.start_us - first_tick_ms * 1000
    read_us, read_ms = -1, 0

    def ticks_ms() -> int:
        # Most calls come at the same instant as the last, and dividing is slow.
        nonlocal read_us, read_ms
        if clock.now_us is not read_us:
            read_us = clock.now_us
            read_ms = (read_us - origin_us) // 1000 & _MASK
        return read_ms

    def ticks_us() -> int:
        return (clock.now_us - origin_us) & _MASK

    def sleep_ms(ms: int) -> None:
        if type(ms) is not int:
            whole(ms)
        # Even a sleep of nothing lets a loop get somewhere.
        until_us = clock.now_us + (ms * 1000 if ms > 0 else 100)
        # Most sleeps need nothing of `pass_time` but this.
        while until_us <= core.end_us and not core.unsettled:
            if until_us < clock.next_us:
                clock.now_us = until_us
                return
            clock.run_next()
        pass_time(until_us - clock.now_us)

    def sleep_us(us: int) -> None:
        core.spin(us if whole(us) > 0 else 1)

    def time() -> int:
        return FIRST_SECOND + (clock.now_us - core.start_us) // 1_000_000

    return {
        "ticks_ms": ticks_ms,
        "ticks_us": ticks_us,
        "ticks_diff": ticks_diff,
        "ticks_add": ticks_add,
        "time": time,
        "sleep_ms": sleep_ms,
        "sleep_us": sleep_us,
        "sleep": lambda seconds: sleep_ms(int(seconds * 1000)),
    }
