name: Wine Spectator, Top 100
checked: against a page saved in 2019, not against the live site
wine: "tr:has(.wineName)"
fields:
  winery: .wineName .sort-text
  wine: { select: .wineName, without: ".sort-text, .vintageNumber, .plus, .minus" }
  vintage: .vintage
  points: .score
  price: .price
  text: { select: .tabel-note, without: .table-small-info }
  publication: { value: Wine Spectator }
