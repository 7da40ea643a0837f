# Foes for AxiomRPG, made up for Fracas. They are unofficial, and no part of the game.
# A foe brings its tradition along, so it fits an encounter with any catalog or none.
ruleset: axiom

catalog:
  traditions:
    squallcraft:
      attribute: wit
      category: force
      damage_type: lightning
      projection: true
      backlash: {text: The charge finds the shortest way to the ground., damage: 1d4, condition: prone}
    duskspeech:
      attribute: wit
      category: resonance
      damage_type: psychic
      backlash: {text: Something in the dark answers., condition: frightened}
    marrowwork:
      attribute: body
      category: form
      damage_type: acid
      backlash: {text: A bone sets in the wrong shape., damage: 2, condition: body}

conditions:
  etched: {damage: 2, damage_type: acid, turns: 2}
  leaden: {lowers: {speed: 2}, prevents: reaction, turns: 2}
  regrowing limbs: {heal: 2}

sheets:
  - name: Rust mite
    notes: Rank 1 minion. A thumb of living scale that eats nails. It nips at ankles, and only matters by the dozen.
    body: 1
    speed: 2
    wit: 1
    health: 2
    weapons:
      pincers: {attribute: speed}

  - name: Tallow servant
    notes: Rank 1 minion. A footman poured from candle ends. It plods up and swings its fists, and fire runs straight through it.
    body: 3
    speed: 1
    wit: 1
    health: 6
    vulnerable: [fire]
    weapons:
      soft fists: {attribute: body}

  - name: Road deserter
    notes: Rank 2 minion. He kept the spear and sold the rest. He fights in a line with others like him.
    body: 3
    speed: 2
    wit: 2
    health: 8
    talents: {strike: 1}
    weapons:
      spear: {attribute: body, bonus: 1, damage_type: piercing}

  - name: Static wisp
    notes: Rank 2 shooter. A spark left over from a storm. It is quick and frail, and stings from a little way off.
    body: 1
    speed: 4
    wit: 3
    health: 5
    resists: [lightning]
    talents: {squallcraft: 2}
    powers:
      sting: {tradition: squallcraft, effect: attack}

  - name: Scree jackal
    notes: Rank 3 skirmisher. It hunts on loose slopes, and goes for the legs. A good bite leaves its prey prone for the pack.
    body: 2
    speed: 4
    wit: 2
    health: 9
    favored_save: speed
    talents: {strike: 2, acrobatics: 2}
    weapons:
      jaws: {attribute: speed, bonus: 1, condition: prone, save: speed}

  - name: Nettle archer
    notes: Rank 3 shooter. She keeps far back, and shoots arrows steeped in her own garden. A good hit leaves its target poisoned.
    body: 2
    speed: 4
    wit: 2
    health: 10
    talents: {precision: 2}
    weapons:
      nettle bow: {attribute: speed, talent: precision, range: far, bonus: 1, condition: poisoned}

  - name: Baggage surgeon
    notes: Rank 3 support. He has seen worse than this. He patches his friends with Medicine and a flask, and fights only with a scalpel.
    body: 2
    speed: 3
    wit: 4
    health: 12
    talents: {medicine: 3, strike: 2}
    weapons:
      scalpel: {attribute: speed, bonus: 1}
    perks:
      field stitches: {effect: heal, heal: 2d6, per: scene}
    items:
      camphor flask: {heal: 1d6, ends: poisoned}

  - name: Color sergeant
    notes: Rank 3 support. She carries the flag and most of the courage. She lays about her with the pole, and can shout an order that gives a friend Advantage.
    body: 3
    speed: 3
    wit: 3
    armor: 1
    health: 16
    talents: {strike: 3, resolve: 2}
    weapons:
      flagpole: {attribute: body, bonus: 1}
    perks:
      eyes front: {effect: advantage, applies_to: attack, range: near, uses: 2}

  - name: Eaves whisperer
    notes: Rank 4 controller. It repeats what people say about each other. Its gossip hurts a little, and spoils the aim of whoever hears it.
    body: 1
    speed: 3
    wit: 4
    health: 12
    favored_save: wit
    talents: {duskspeech: 3, resolve: 2}
    powers:
      gossip: {tradition: duskspeech, effect: [attack, disadvantage], applies_to: attack}
      second thoughts: {tradition: duskspeech, effect: [attack, dice_penalty], area: small, applies_to: attack}
      stammer: {tradition: duskspeech, effect: threshold_increase, applies_to: power}

  - name: Vault porter
    notes: Rank 4 defender. He is paid to be a door. With heavy armor and a shield he is hard to hit, and in no hurry to hit back.
    body: 4
    speed: 3
    wit: 2
    armor: 3
    shield: true
    health: 14
    favored_save: body
    talents: {strike: 1, fortitude: 3}
    weapons:
      iron key: {attribute: body, bonus: 1, damage_type: bludgeoning}

  - name: Net caster
    notes: Rank 4 controller. She fished for eels before she fished for people. Her net leaves one restrained, and then she uses the trident.
    body: 3
    speed: 4
    wit: 2
    health: 13
    talents: {strike: 2, acrobatics: 1}
    weapons:
      trident: {attribute: speed, bonus: 1, damage_type: piercing}
    perks:
      weighted net: {effect: condition, condition: restrained, save: speed, save_threshold: 3}

  - name: Bone mender
    notes: Rank 4 support. He treats bodies as first drafts. He absorbs blows meant for his friends, heals them, and spits bile when nobody needs him.
    body: 4
    speed: 2
    wit: 3
    health: 14
    talents: {marrowwork: 2}
    powers:
      bile: {tradition: marrowwork, effect: attack}
      spare rib: {tradition: marrowwork, effect: absorption, range: near}
      knit: {tradition: marrowwork, effect: heal}
      purge: {tradition: marrowwork, effect: heal, removes: worst}
      thick blood: {tradition: marrowwork, effect: save_bonus, applies_to: save, dice: 2}

  - name: Kite warden
    notes: Rank 5 defender. She flies copper kites over her friends. She shoots lightning down the strings. Her wall, shelters and ward are for you to time.
    body: 3
    speed: 3
    wit: 5
    health: 28
    talents: {squallcraft: 4, acrobatics: 2}
    powers:
      down the string: {tradition: squallcraft, effect: attack, range: far}
      wall of wind: {tradition: squallcraft, effect: barrier, radius: far}
      lee side: {tradition: squallcraft, effect: protective_zone, applies_to: save}
      wet canvas: {tradition: squallcraft, effect: ward_field, damage_type: fire}
      earthing rod: {tradition: squallcraft, effect: ward, category: force, duration: short_rest}

  - name: Vitriol slug
    notes: Rank 5 controller. It leaves a groove where it has been. It sprays a group with acid that goes on burning those who are etched.
    body: 5
    speed: 1
    wit: 1
    health: 26
    resists: [acid, poison]
    vulnerable: [frost]
    talents: {marrowwork: 3, fortitude: 2}
    powers:
      spray: {tradition: marrowwork, effect: attack, area: small, condition: etched}
      rasp: {tradition: marrowwork, effect: attack, range: close, condition: etched}

  - name: Dusk precentor
    notes: Rank 5 support. He leads the evening service backward. His sermon leaves a listener frightened, and he has boons for a flock that hits harder than he does.
    body: 3
    speed: 3
    wit: 5
    health: 22
    talents: {duskspeech: 3, resolve: 3}
    foci: {sermons: 1}
    powers:
      sermon: {tradition: duskspeech, focus: sermons, effect: attack, condition: frightened}
      response: {tradition: duskspeech, effect: bonus_dice, area: small, applies_to: attack}
      given note: {tradition: duskspeech, effect: threshold_reduction, range: near, applies_to: attack}
      last word: {tradition: duskspeech, counters: barrier, range: near}

  - name: Pile driver
    notes: Rank 6 brute. A harbor engine that walked off the job. A good blow of its ram leaves one stunned. Lightning upsets it badly.
    body: 7
    speed: 1
    wit: 1
    armor: 2
    health: 36
    resists: [piercing, poison]
    vulnerable: [lightning]
    talents: {strike: 3, fortitude: 3}
    weapons:
      ram: {attribute: body, bonus: 3, damage_type: bludgeoning, condition: stunned}

  - name: Moonless blade
    notes: Rank 6 skirmisher. An assassin who is hired by leaving a lamp unlit. She is hard to hit, cuts deep, and has soot to leave one blinded.
    body: 3
    speed: 6
    wit: 4
    health: 26
    favored_save: speed
    talents: {strike: 4, acrobatics: 3}
    weapons:
      black knife: {attribute: speed, bonus: 2, damage_type: slashing, condition: leaden}
    perks:
      lamp soot: {effect: condition, condition: blinded, save: speed, save_threshold: 3, range: close}

  - name: Thunderhead roc
    notes: Rank 7 boss. The storm is only its wake. Its downdraft hits everyone in a place and leaves them prone, and it saves its talons for a straggler.
    body: 6
    speed: 5
    wit: 6
    health: 92
    resists: [lightning]
    talents: {squallcraft: 6, strike: 4, acrobatics: 2}
    foci: {wings: 1}
    weapons:
      talons: {attribute: body, bonus: 6, damage_type: slashing}
    powers:
      downdraft: {tradition: squallcraft, focus: wings, effect: attack, area: medium, condition: prone}

  - name: Ossuary mother
    notes: Rank 7 boss. She is built from a parish's dead, and keeps regrowing limbs. She floods a place with lye, withers Body, and absorbs one blow a round.
    body: 8
    speed: 2
    wit: 4
    health: 68
    vulnerable: [radiant]
    conditions: [regrowing limbs]
    talents: {marrowwork: 4, fortitude: 3, resolve: 2}
    powers:
      lye flood: {tradition: marrowwork, effect: attack, area: medium}
      borrow a bone: {tradition: marrowwork, effect: [attack, condition], condition: body, severity: moderate}
      shield of skulls: {tradition: marrowwork, effect: absorption}
      bleached: {tradition: marrowwork, effect: resistance, damage_type: fire}

  - name: Uncrowned king
    notes: Rank 7 boss. History left him out, and he has come to object. His decree strikes a whole hall, and he can leave a champion's Wit in ruins.
    body: 4
    speed: 4
    wit: 8
    armor: 2
    health: 66
    favored_save: wit
    talents: {duskspeech: 5, resolve: 4}
    foci: {decrees: 2}
    powers:
      decree: {tradition: duskspeech, focus: decrees, effect: attack, area: large, range: far}
      attainder: {tradition: duskspeech, effect: attack, range: far, condition: frightened}
      be forgotten: {tradition: duskspeech, effect: condition, condition: wit, severity: major}
