  - name: Kept foe
    body: 3
    speed: 4
    wit: 2
    armor: 2
    talents: {precision: 3, fortitude: 1}
    weapons:
      carbine:
        attribute: speed
        talent: precision
        range: far
        damage_type: kinetic
