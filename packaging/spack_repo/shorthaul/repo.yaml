repo:
  namespace: shorthaul
  api: v2.0
