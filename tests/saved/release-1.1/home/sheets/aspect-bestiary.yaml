  - name: Kept foe
    hp: 6
    evasion: 12
    armor: 1
    aspects: {fortitude: 2, control: 4, reflex: 3}
    weapons:
      boathook:
        aspect: control
        damage: 1d8
        type: piercing
        cost: 2
