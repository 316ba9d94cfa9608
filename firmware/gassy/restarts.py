"""Ending the restarts that collapsing cells cause.

A collapse looks just like the on/off switch, and wipes her RAM. So before a load that the cells
have not yet carried, she leaves a mark in flash, and takes it back once she is quiet. A start that
finds one such mark does as every start does: it moos, and tests the cells with the servo. Only a
second loss of power in a row, under one of those loads, changes anything.

A mark tells the next start what to make of a loss of power. Take cells that collapse under the
servo. The first start leaves SERVO for its twitch, and is cut off. The second finds SERVO, so it
leaves COLLAPSED for its own, and is cut off too. The third finds COLLAPSED, and asks for cells.
"""

from gassy.flash import Label

NONE = "none"
# Power has failed once: in her first sound, or under the servo.
VOICE = "voice"
SERVO = "servo"
# The start that finds this asks for new cells in place of its moo, and moves nothing.
COLLAPSED = "collapsed"
# Power failed as she asked. A parent may have switched off to change the cells.
ASKING = "asking"
# The start that finds this makes no sound and no move, and switches off. A lift tries afresh.
SILENT = "silent"

# The mark that a start finds: (the one it leaves for her voice, and for the servo)
MARKS = {
    NONE: (VOICE, SERVO),
    VOICE: (SILENT, SERVO),
    SERVO: (SILENT, COLLAPSED),
    COLLAPSED: (ASKING, SERVO),
    ASKING: (SILENT, SILENT),
    SILENT: (NONE, SERVO),
}


class Restarts:
    def __init__(self, state_names: list[str], after_reset: bool) -> None:
        """A crash or a tool starts her `after_reset`, which says nothing of the cells."""
        self.mark = Label("awake.", state_names)
        self.found = self.mark.word if self.mark.word in MARKS and not after_reset else NONE
        self.voice_mark, self.servo_mark = MARKS[self.found]
        self.mark.word = self.voice_mark
        # While this is False, every poo and self-test is marked.
        self.trusted = False

    def note_lift(self) -> None:
        """Her answers cannot restart her for ever, so go unmarked until the servo has done so."""
        self.voice_mark = VOICE if self.servo_mark == COLLAPSED else NONE

    def trust(self) -> None:
        """The cells have dropped a splat, or have measured as plainly able to."""
        self.trusted = True
        self.voice_mark, self.servo_mark = MARKS[NONE]
