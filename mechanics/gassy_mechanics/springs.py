"""The printed springs, as cantilevers of PLA. Sizes are in mm and forces in newtons."""

from typing import NamedTuple

from gassy_mechanics import sizes as s

# As a share of what the drawing gives: a leaf that is 0.2 mm thin, and one 0.2 mm thick.
STIFFNESS = (0.6, 1.55)


class Spring(NamedTuple):
    length: float
    width: float
    thick: float
    # How far it is bent at work, in a perfect print.
    bent: float
    # It is pushed this far beyond its end, through something stiff.
    rigid: float = 0

    @property
    def reach(self) -> float:
        return self.length + self.rigid

    @property
    def n_per_mm(self) -> float:
        return s.PLA_MPA * self.width * self.thick**3 / 4 / (self.reach**3 - self.rigid**3)

    def mpa(self, bent: float) -> float:
        """The stress at its root."""
        return 6 * self.n_per_mm * bent * self.reach / self.width / self.thick**2


LEAF = Spring(s.LEAF_ROOT - 2, s.LEAF_X[1] - s.LEAF_X[0], s.LEAF_THICK, s.DETENT)
# A switch works over less than a printer's error, so something must give. A door bottoms its
# levers and then bends their mount. The tail bends its own finger.
CHAMBER_MOUNT = Spring(31, 24, 1.9, 3.5, rigid=19.4)
FLAP_MOUNT = Spring(22, 30, 1.35, 2.9, rigid=19.4)
TAIL_FINGER = Spring(26, 6.2, 1.2, 2.0)
