# Four against four.
ruleset: axiom
title: Boarders on the docking ring
catalog: farlight
places:
  airlock: {concourse: near, gantry: far}
sides:
  Crew:
    - name: Okafor
      at: concourse
      body: 4
      speed: 3
      wit: 2
      armor: 2
      talents: {strike: 3, fortitude: 2}
      weapons:
        breaching maul: {attribute: body, bonus: 2, damage_type: kinetic}
      perks:
        on me: {effect: bonus_dice, applies_to: attack, range: near, uses: 2}
    - name: Lio
      body: 2
      speed: 3
      wit: 4
      talents: {gravitics: 4, acrobatics: 1}
      powers:
        mass driver: {}
        crush well: {}
        deflector: {}
        bulkhead: {}
      at: gantry
    - name: Sable
      body: 2
      speed: 4
      wit: 4
      talents: {ghostlink: 3, resolve: 2}
      powers:
        spike: {}
        firing solution: {}
        squad net: {}
        white noise: {}
      at: concourse
    - name: Doc Imre
      body: 4
      speed: 2
      wit: 3
      talents: {nanoweave: 3, fortitude: 1}
      powers:
        gray bloom: {}
        patch: {}
        reactive skin: {}
        guardian cloud: {}
      at: concourse
  Boarders:
    - name: Marine
      count: 2
      at: airlock
      body: 3
      speed: 4
      wit: 2
      armor: 2
      talents: {precision: 3, fortitude: 1}
      weapons:
        carbine: {attribute: speed, talent: precision, range: far, damage_type: kinetic}
    - name: Breacher drone
      at: concourse
      body: 5
      speed: 2
      wit: 1
      armor: 1
      vulnerable: [ion]
      resists: [acid]
      talents: {strike: 2}
      weapons:
        cutter: {attribute: body, bonus: 1}
    - name: Linkrunner
      at: airlock
      body: 2
      speed: 3
      wit: 4
      health: 16
      talents: {ghostlink: 3}
      powers: [spike, firewall, null key]
