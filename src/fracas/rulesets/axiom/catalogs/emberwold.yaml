# A fantasy Genre Catalog, made up for Fracas.
title: Emberwold
terms: {clear: Kindled, strained: Guttering}
vulnerability:
  radiant: {times: 3}
traditions:
  hearthfire:
    attribute: wit
    category: force
    damage_type: fire
    conditions:
      burning: {damage: 1, damage_type: fire, duration: instant, turns: 3}
    backlash: {text: The flame runs back up the arm that threw it., damage: 1d4, condition: burning}
    powers:
      cinder dart: {effect: attack, condition: burning}
      bonfire: {effect: attack, area: small, condition: burning}
      warm cloak: {effect: resistance, range: touch, damage_type: frost}
      wall of coals: {effect: barrier}
      smoke in the eyes: {effect: disadvantage, applies_to: attack}
  bellsong:
    attribute: wit
    category: resonance
    damage_type: radiant
    projection: true
    criticals:
      bane: [no_save, echo]
    critical_text:
      echo: The note hangs in the air, and everyone within earshot knows the singer's name.
    backlash: {text: The note cracks and will not leave the singer's skull., condition: stunned}
    powers:
      peal: {effect: attack}
      marching tune: {effect: bonus_dice, range: near, applies_to: attack}
      true pitch: {effect: threshold_reduction, range: near, applies_to: power}
      sanctuary: {effect: protective_zone, applies_to: power}
      hush: {effect: ward, category: resonance}
      dirge: {effect: dice_penalty, area: small, applies_to: attack}
      knell: {effect: condition, condition: frightened}
      shatter: {counters: barrier, range: near}
  thornblood:
    attribute: body
    category: form
    damage_type: poison
    thresholds: {heal: 1}
    backlash: {text: Briars push out through the skin., damage: 2, condition: body}
    powers:
      sap and moss: {effect: heal}
      barkskin: {effect: absorption}
      wither: {effect: [attack, condition], condition: body}
      bramble: {effect: condition, condition: restrained}
      green canopy: {effect: ward_field, damage_type: fire}
      hardy root: {effect: save_bonus, applies_to: save, dice: 2}
