title: A stack that bridges as the gate comes home costs no turn
settings: {poo_chance: 100}
steps:
  - fault: bridged
  - repeat: 2
    steps:
      - lift
      - expect: splat
      - settle
  - never: log empty
    since: start
