title: Opening the flap in mid-stroke stops the servo, and a lift then names the flap
settings: {poo_chance: 100}
steps:
  - lift: 80ms
  - open: flap
  - expect: log open part=flap
    within: 50ms
  - check: {servo: off, gate: between}
  - settle
  - never: log jam
  - lift
  - expect: sound flap
  - never: servo on
    for: 500ms
  - shut: flap
  - expect: servo on
    after: 500ms
    within: 550ms
  - expect: gate rest
  - check: {table: 0}
