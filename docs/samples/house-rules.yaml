purse: 500
rest_hours: 6
moves:
  - {name: Kamehameha, damage: 35}
  - {name: Spirit Bomb, remove: true}
