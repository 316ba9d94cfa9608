"""Each fault that a builder can meet, and its remedy, for the doctor, set-up and the bench.

This is no part of the firmware, where so many words would cost her heap and waking time.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Fault(NamedTuple):
    # What set-up tells of it. Braces hold what it saw.
    sign: str = ""
    # Braces hold a signal's pin. There is none if set-up mends it by a change of settings.
    remedy: str = ""
    # Each `part:finding` of her self-test that may mean this fault.
    checks: str = ""
    # Her own sentence for it would mislead, and she cannot say it anyway.
    mutes: bool = False


_DIVIDER = "the divider R7 and R8 against `divider_top_ohm` and `divider_bottom_ohm`"

# A name is the `fault` in set-up's report, so it must stay.
FAULTS = {
    # Her settings.
    "inverted": Fault("{part} works the other way up from what her settings say."),
    "wrong_pin": Fault("{part} is on GP{found}, but her settings say GP{gpio}."),
    "swapped": Fault("{part} and {other} are on each other's pins."),
    "mirrored": Fault("The servo is mirrored: it turns the other way from what her settings say."),
    "no_usb": Fault(
        "GP{gpio} says that USB is unplugged.",
        "Set `board` if this is not a Pico. Otherwise check the wire, or add usb_present to "
        "`inverted` if it is low with USB in.",
    ),
    "lost_settings": Fault(
        remedy="Run `gassy flash` beside her gassy.toml.", checks="settings:unreadable"
    ),
    # Switches.
    "dead": Fault(
        "{part} is dead: GP{gpio} never reads as pressed, and no free pin follows it.",
        "Check that the switch's lever is pressed fully, and its wires to COM and NO.",
        "chamber:open flap:open",
    ),
    "shorted": Fault(
        "{part} is shorted: GP{gpio} always reads as pressed.",
        "Look for a solder bridge, or a switch's lever that stays down. If it is a switch to "
        "3.3 V, look for a loose wire.",
        "tail:up",
    ),
    "crossed": Fault(
        "{part} has no pin to itself, at {pins}.",
        "Look for wires that touch, or for switches in series.",
    ),
    "unsure": Fault(
        "{part} moves only GP{found}, which is a beam's pin, so that may be daylight and not the "
        "switch. Her settings say GP{gpio}.",
        "Wire it as they say.",
    ),
    "unguarded": Fault("She has no switch at {doors}, so the gate was not moved."),
    "door_opens": Fault(
        "A door kept reading as open, which stops the gate.", "Make it shut firmly."
    ),
    # Beams.
    "dark": Fault(
        "{part} never sees light.",
        "If nothing lies in the beam, check the emitter's wires and aim, and Q8 on GP{emitters}. "
        "If the receiver is a kind that is high when dark, it is unplugged.",
        "drop_beam:chute gate:chute stock:dark",
    ),
    "light": Fault(
        "{part} reads light even with its emitter off, so it is unplugged or in sunlight.",
        "Shade the receiver, and check its three wires. If it is a kind that is high when dark, "
        "its emitter is dead. `gassy doctor --watch` shows it live.",
        "drop_beam:sensor gate:sensor stock:sensor",
    ),
    "never_dark": Fault(
        "The card did not darken the beam on GP{gpio}.",
        "Check that no light goes round it, and that this receiver is the chute's.",
    ),
    "not_at_rest": Fault(
        "The stock beam never shone through the pocket, wherever the gate was.",
        "Check its emitter's wires and aim, that the pocket is empty, and that the servo's arm is "
        "on. If the receiver is a kind that is high when dark, it is unplugged.",
    ),
    "unsteady": Fault(
        "The drop beam went dark as the servo ran, and no splat fell.",
        "Look for a loose lead or mounting, at its emitter and its receiver.",
    ),
    "light_leak": Fault(
        "The {colour} splat blocked the other beam, but not the one in the {place}. Pale or shiny "
        "plastic reflects light round it, or it misses the beam.",
        "Make the plastic matt black there.",
    ),
    # Power.
    "no_power": Fault(
        "There is no sign of power.",
        "USB runs neither the speaker nor the servo. Check the cells, the fuse, the on/off switch "
        "or the latch, and the converter's 5 V.",
        "battery:impossible",
    ),
    "no_divider": Fault(
        "The cells' divider is missing: she has power, but GP{gpio} shows none.",
        f"Check {_DIVIDER}. She can play without it, but cannot warn of low cells.",
        "battery:impossible",
    ),
    "low_cells": Fault(
        "The cells read as {level}.",
        f"Fit new cells. If they are new, check the setting `battery`, and {_DIVIDER}.",
        "battery:low battery:flat",
    ),
    "high_cells": Fault(
        "The cells read as {volts:.1f} V, which four cells cannot give.",
        f"Unplug her, and check {_DIVIDER}.",
    ),
    # Sound and light.
    "silent": Fault(
        "The moo was not heard.",
        "Check the speaker's two wires, and the sound module's power and signal wires. With no "
        "divider to go by, check the cells too.",
    ),
    # Set-up reports any of the next three under this name.
    "sound_fault": Fault("Her sound failed: {finding}. {remedy}"),
    "no_clip": Fault(
        remedy="Run `gassy flash`. For a DFPlayer, run `gassy sdcard`, and let her switch off.",
        checks="sound:file",
    ),
    "no_card": Fault(
        remedy="Push the card in. It must be FAT32, and written by `gassy sdcard`.",
        checks="sound:card",
        mutes=True,
    ),
    "no_player": Fault(
        remedy="USB does not power it. Check the cells, its card, and that RX and TX cross over.",
        checks="sound:module",
        mutes=True,
    ),
    "unconnected": Fault("{part} does nothing on GP{gpio}.", "Check its wires."),
    # The servo.
    "still": Fault(
        "The servo does not run.",
        "USB does not power the servo. Check the cells, the fuse, its plug, its signal wire to "
        "GP{servo}, the door switches that guard its supply, and R15.",
        "servo:no_current servo:still servo:unproved",
    ),
    "no_shunt": Fault(
        "The servo's shunt is missing: the servo runs, but GP{gpio} shows no current.",
        "Check the shunt R15, R16 and C6, and `shunt_milliohm`. She can play without a shunt, but "
        "cannot feel a stall.",
        "servo:sensor servo:unproved",
    ),
    "continuous": Fault(
        "The servo is a continuous-rotation one, which is sold under the same name. It takes a "
        "pulse for a speed, and not a place.",
        "Fit one that turns through 180 degrees.",
    ),
    "keeps_pushing": Fault(
        "The servo goes on when its pulses stop, and nothing cuts its power, so a jam would burn "
        "it out.",
        "Fit an analogue servo, or a working switch for `servo_power`.",
    ),
    # The gate.
    "arm_off": Fault(
        "The servo runs, but the gate stays at rest.",
        "Put the servo's arm on the gate.",
        "servo:unlinked",
    ),
    "blocked": Fault(
        "The gate stalls at {pulse_us} us, short of its full travel.",
        "Clear the gate's way. If it meets an end stop, run `gassy calibrate`, and check that the "
        "pocket gets right over the chute. If the servo's arm can go round and round, it is the "
        "wrong kind of servo.",
        "servo:stalled gate:wedged",
    ),
    "short_travel": Fault(
        "The gate's whole travel is under {least_us} us.",
        "Use a hole nearer the hub of the servo's arm.",
    ),
    "old_jam": Fault(
        remedy="Once it is cleared, lift her tail until a splat falls.", checks="gate:earlier"
    ),
    # Splats.
    "not_loading": Fault(
        "The {colour} splat did not drop into the pocket.",
        "Check that the splats fit, and have not stuck together. If one still does not load, find "
        "the rest position with `gassy calibrate`.",
        "stock:empty",
    ),
    "not_dropping": Fault(
        "The {colour} splat did not come out.",
        "Check that it does not stick in the pocket or the chute, and that the servo's arm "
        "carries the pocket right over the chute.",
        "gate:stuck stock:nothing_fell",
    ),
    "see_through": Fault(
        "{beams} did not see the {colour} splat.",
        "Leave out any colour that lets infrared through. If every colour is missed, pale plastic "
        "may be reflecting light round them.",
        "stock:empty",
    ),
}


def suspects(part: str, finding: str) -> list[Fault]:
    """The faults that a finding of her self-test may mean."""
    return [fault for fault in FAULTS.values() if f"{part}:{finding}" in fault.checks.split()]


def for_check(part: str, finding: str, pins: Mapping[str, int]) -> str:
    return " ".join(fault.remedy.format_map(pins) for fault in suspects(part, finding))
