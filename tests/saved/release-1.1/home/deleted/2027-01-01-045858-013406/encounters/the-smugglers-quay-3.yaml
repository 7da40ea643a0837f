# Four against four.
ruleset: aspect
title: The smugglers' quay
places:
  quay: {deck: near, roof: near}
  deck: {roof: far}
sides:
  Party:
    - name: Mira
      at: quay
      hp: 8
      evasion: 12
      armor: 3
      aspects: {control: 5, fortitude: 3, reflex: 2}
      weapons:
        longsword: {aspect: control, damage: 1d8, type: slashing, cost: 2}
    - name: Pell
      at: quay
      hp: 6
      evasion: 14
      aspects: {finesse: 6, reflex: 4}
      weapons:
        dagger: {aspect: finesse, damage: 1d4, type: piercing, cost: 2}
    - name: Oru
      at: roof
      hp: 5
      evasion: 12
      aspects: {ingenuity: 5, reflex: 2}
      spells:
        fireblast: {aspect: ingenuity, damage: 2d6, type: fire, cost: 4, range: far,
                    area: medium, resist: reflex, on_success: half}
        dart: {aspect: ingenuity, damage: 1d4, type: lightning, cost: 2, range: far}
    - name: Sabe
      at: roof
      hp: 6
      evasion: 13
      armor: 1
      aspects: {agility: 5, tact: 4, reflex: 3}
      weapons:
        shortbow: {aspect: agility, damage: 1d6, type: piercing, cost: 2, range: far}
  Smugglers:
    - name: Deckhand
      count: 2
      at: quay
      hp: 6
      evasion: 12
      armor: 1
      aspects: {control: 4, fortitude: 2, reflex: 3}
      weapons:
        boathook: {aspect: control, damage: 1d8, type: piercing, cost: 2}
    - name: Skipper
      at: deck
      hp: 7
      evasion: 13
      armor: 2
      aspects: {finesse: 6, fortitude: 2, reflex: 4}
      weapons:
        cutlass: {aspect: finesse, damage: 1d8, type: slashing, cost: 2}
    - name: Tidecaller
      at: deck
      hp: 6
      evasion: 12
      resists: [fire]
      aspects: {presence: 5, reflex: 2}
      spells:
        breaker: {aspect: presence, damage: 2d6, type: cold, cost: 4, range: far,
                  area: small, resist: agility, on_success: none, condition: soaked}
