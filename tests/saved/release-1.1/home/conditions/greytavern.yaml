rattled:
  rolls: {attack: -1}
