- name: Kobold
  notes: Rank 1 minion. It jabs from behind its friends.
  hp: 4
  armor: 12
  weapons:
    skewer: {bonus: 3, damage: 1d4}

- name: Hill ogre
  notes: Rank 2 brute. It is easy to hit, and hits back hard.
  hp: 30
  armor: 10
  weapons:
    fence post: {bonus: 5, damage: 2d6+3}
