"""The mechanism in motion. It knows forces and light, and nothing of pins or the firmware."""

import math
from random import Random

import mujoco
import numpy as np

from gassy_mechanics import beams
from gassy_mechanics import sizes as s
from gassy_mechanics.solids import Place
from gassy_sim.physics import model
from gassy_sim.physics.build import Build
from gassy_sim.physics.model import GRAVITY, MM, Floats

TICK_S = 0.001
# The first degrees of freedom. The chamber's two leaves follow, and then the splats.
ARM, SLIDE, JOINTS = 0, 1, 4
# Everything is at rest once nothing has moved this far, in metres or radians, in this many ticks.
STILL_WITHIN, STILL_TICKS = 0.00004, 20
# Things out of play wait this far away, in metres.
AWAY = 0.5
# A load that leans on a face at 45 degrees rubs this much harder.
DOVETAIL_GRIP = math.sqrt(2)
_STEPS = round(TICK_S / model.STEP_S)


class World:
    def __init__(self, build: Build, rng: Random) -> None:
        self.build = build
        self.sizes = d = build.sizes
        self.still = False
        self._rng = rng
        self._model = m = model.dispenser(build)
        self._data = data = mujoco.MjData(m)
        self._qpos, self._qvel, self._force = data.qpos, data.qvel, data.qfrc_applied
        self._places = data.qpos[JOINTS:].reshape(-1, 7)
        self._speeds = data.qvel[JOINTS:].reshape(-1, 6)
        self._lifts = data.qfrc_applied[JOINTS:].reshape(-1, 6)
        self._splat_kg = m.body_mass[-len(self._places) :]
        self._chamber, self._blockage = (
            m.body(name).mocapid[0] for name in ("chamber", "blockage")
        )
        self._opaque = (np.arange(mujoco.mjNGROUP) == model.OPAQUE).astype(np.uint8)
        self._beams = [_ray(*beams.drop_eyes(d)), _ray(*beams.stock_eyes(d))]
        self._ticks = 0
        self._before = data.qpos.copy()
        self._qpos[ARM] = -d.swing
        self.block_chute(False)
        for number in range(len(self._places)):
            self.take_away(number)

    # The servo's side. Angles are in radians from straight down.

    @property
    def arm_angle(self) -> float:
        return float(self._qpos[ARM])

    @property
    def arm_speed(self) -> float:
        return float(self._qvel[ARM])

    @property
    def slide_mm(self) -> float:
        return float(self._qpos[SLIDE]) / MM

    def fit_motor(self, inertia: float, damping: float, friction_nm: float) -> None:
        m = self._model
        m.dof_armature[ARM], m.dof_damping[ARM] = inertia, damping
        m.dof_frictionloss[ARM], m.dof_solimp[ARM] = friction_nm, model.SOLIMP
        # This works out the contacts' softness afresh, and needs scratch space to do it in.
        mujoco.mj_setConst(m, mujoco.MjData(m))

    def tick(self, torque_nm: float) -> None:
        self._force[ARM] = torque_nm
        mujoco.mj_step(self._model, self._data, _STEPS)
        self._ticks += 1
        if self._ticks >= STILL_TICKS:
            moved = np.abs(self._qpos - self._before)
            self.still = max(moved[1], moved[JOINTS:].reshape(-1, 7)[:, :3].max()) < STILL_WITHIN
            self.still = bool(self.still and moved[ARM] * self.sizes.arm * MM < STILL_WITHIN)
            self._ticks, self._before[:] = 0, self._qpos

    def beams_clear(self) -> tuple[bool, bool]:
        """The drop beam and the stock beam."""
        drop, stock = (self._clear(*beam) for beam in self._beams)
        return drop, stock

    def _clear(self, start: Floats, way: Floats, length: float) -> bool:
        hit = mujoco.mj_ray(self._model, self._data, start, way, self._opaque, True, -1, None)
        return not 0 <= hit < length

    def splats_mm(self) -> list[list[float]]:
        """Where the middle of each is."""
        places: list[list[float]] = (self._places[:, :3] / MM).tolist()
        return places

    def flight(self, number: int) -> tuple[Floats, Floats]:
        """A splat's pose and speeds, in MuJoCo's terms."""
        return self._places[number].copy(), self._speeds[number].copy()

    def load_slide(self, splats: list[int]) -> None:
        """The slide's guides are ideal, so their friction is reckoned from all that it may bear."""
        kg = model.GATE_KG + self._splat_kg[splats].sum()
        _, sideways, down = self.build.down()
        pressing_n = kg * GRAVITY * (abs(sideways) * DOVETAIL_GRIP - down)
        self._model.dof_frictionloss[SLIDE] = self.build.friction * pressing_n

    # What hands do.

    def stack(self, splats: list[int], poses: Floats | None = None) -> None:
        """Put these in the chamber, on whatever lies under it: as they lay in it, or askew."""
        d, build = self.sizes, self.build
        z = build.errors["deck"]
        if d.tongue_tip + self.slide_mm > -d.bore:
            z = s.TONGUE_TOP + s.TONGUE_RISE + 2 * s.CLEARANCE
        play = d.bore - d.radius - s.CLEARANCE
        for number in splats:
            thick = build.thicknesses[number]
            x, y = (self._rng.uniform(-play, play) for _ in "xy")
            self._put(number, (x * MM, y * MM, (z + thick / 2) * MM), floating=False)
            z += thick
        if poses is not None:
            lift = self._places[splats[0], 2] - poses[0, 2]
            self._places[splats] = poses
            self._places[splats, 2] += lift

    def take_away(self, number: int) -> None:
        self._put(number, (AWAY + number * 0.1, AWAY, 0), floating=True)

    def seat_chamber(self, seated: bool) -> None:
        """It comes to rest anywhere within its socket."""
        errors = self.build.errors
        play = s.CLEARANCE - errors["chamber"] - errors["deck"]
        x, y = (self._rng.uniform(-1, 1) * min(play, s.CLEARANCE) * MM for _ in "xy")
        z = model.seat(self.build, "chamber") * MM if seated else AWAY
        self._data.mocap_pos[self._chamber] = x, y, z
        self._stir()

    def block_chute(self, blocked: bool) -> None:
        self._data.mocap_pos[self._blockage] = 0, 0, 0 if blocked else -AWAY
        self._stir()

    def hem_slide(self, low_mm: float, high_mm: float) -> None:
        """Stop it short of its own stops."""
        end_mm = self.sizes.travel + s.OVERTRAVEL
        self._model.jnt_range[SLIDE] = max(low_mm, -s.OVERTRAVEL) * MM, min(high_mm, end_mm) * MM
        self._stir()

    def link_arm(self, linked: bool) -> None:
        pin = self._model.geom("pin")
        if linked and not pin.contype[0]:
            self.turn_arm(math.asin((self.slide_mm - self.sizes.travel / 2) / self.sizes.arm))
        pin.contype[0] = model.PIN if linked else 0

    def turn_arm(self, angle: float) -> None:
        self._qpos[ARM], self._qvel[ARM] = angle, 0
        self._stir()

    def _put(self, number: int, at: tuple[float, float, float], floating: bool) -> None:
        self._places[number] = *at, 1, 0, 0, 0
        self._speeds[number] = 0
        self._lifts[number, :3] = -self._model.opt.gravity * self._splat_kg[number] * floating
        self._stir()

    def _stir(self) -> None:
        self.still, self._ticks = False, 0
        mujoco.mj_kinematics(self._model, self._data)


def _ray(a: Place, b: Place) -> tuple[Floats, Floats, float]:
    start, way = np.multiply(a.at, MM), np.subtract(b.at, a.at) * MM
    length = float(np.linalg.norm(way))
    return start, way / length, length
