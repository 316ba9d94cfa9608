"""What the printed toy needs from a shop, beside the electronics. Prices are estimates."""

from typing import NamedTuple


class Supply(NamedTuple):
    quantity: int
    name: str
    use: str
    # For the whole line.
    usd: float


# A test holds these counts to the assembly's steps.
FASTENERS = (
    Supply(7, "M3 x 12 pan-head screw", "Her head, doors, knob and arrow", 1),
    Supply(12, "M3 x 8 pan-head screw", "Her sides, and the speaker's clamp", 1.2),
    Supply(7, "M3 nut", "The left side and the battery door", 0.5),
    Supply(5, "M3 lock nut", "The battery door, button, knob and arrow", 0.4),
    Supply(2, "M2 x 25 pan-head screw", "The chamber's switches", 0.3),
    Supply(2, "M2 x 16 pan-head screw", "The flap's switches", 0.3),
    Supply(2, "M2 x 12 pan-head screw", "The tail's switch", 0.3),
    Supply(1, "M2 x 6 pan-head screw", "The arm", 0.2),
)
SUPPLIES = (
    *FASTENERS,
    Supply(1, "PLA filament, black, 270 g", "The frame, the mechanism and her patches", 6),
    Supply(1, "PLA filament, white, 90 g", "Her coat, face and tail, and the spinner", 3),
    Supply(1, "PLA filament, pink, 40 g", "Her muzzle, udder and flap", 1.5),
    Supply(
        4, "PLA filament, 40 g each of red, blue, green and purple", "The chamber and the game", 2
    ),
    Supply(3, "1 mm felt, A4, one each of brown, yellow and golden brown", "The splats", 3),
    Supply(2, "2 mm black craft foam (EVA), A4", "The splats", 2),
    Supply(1, "Kitchen foil, A4", "The splats", 0.1),
    Supply(1, "Fabric glue", "The splats", 4),
    Supply(4, "Sticky-backed hook tape, 40 mm square", "The boots' soles", 2),
    Supply(2, "Double-sided foam pad, 1 mm thick", "The cell holder", 0.2),
    Supply(1, "Stick of hot glue", "The drop beam", 0.2),
    Supply(2, "Small cable tie", "The leads' slack", 0.1),
)
