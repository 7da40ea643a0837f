# A science fiction Genre Catalog, made up for Fracas.
title: Farlight
terms: {clear: In Sync, strained: Overclocked}
vulnerability:
  ion: {times: 1, plus: 3}
traditions:
  gravitics:
    attribute: wit
    category: force
    damage_type: kinetic
    projection: true
    backlash: {text: "For a moment, down is sideways.", damage: 1d4, condition: prone}
    powers:
      mass driver: {effect: attack, range: far}
      crush well: {effect: attack, area: small, condition: prone}
      deflector: {effect: absorption, range: near}
      bulkhead: {effect: barrier}
      dead weight: {effect: threshold_increase, applies_to: attack}
      inertial field: {effect: ward_field}
  ghostlink:
    attribute: wit
    category: resonance
    damage_type: ion
    range: near
    conditions:
      jammed: {dice: {power: -2}, prevents: reaction, duration: instant, turns: 2}
    backlash: {text: Every channel opens at once., condition: jammed}
    powers:
      spike: {effect: attack, condition: jammed}
      firing solution: {effect: advantage, applies_to: attack}
      squad net: {effect: bonus_dice, area: small, applies_to: attack}
      white noise: {effect: [dice_penalty, disadvantage], applies_to: attack}
      firewall: {effect: ward, range: touch}
      null key: {counters: barrier}
  nanoweave:
    attribute: body
    category: form
    damage_type: acid
    conditions:
      corroding: {damage: 1d4, damage_type: acid, duration: instant, turns: 2}
    criticals:
      targeted: [condition, double]
    backlash: {text: The swarm forgets who its host is., condition: corroding}
    powers:
      gray bloom: {effect: attack, condition: corroding}
      patch: {effect: heal, range: touch}
      reactive skin: {effect: [resistance, save_bonus], damage_type: kinetic, applies_to: force}
      lockjoint: {effect: condition, condition: speed, severity: moderate}
      guardian cloud: {effect: protective_zone, applies_to: save}
