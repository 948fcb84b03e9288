name: Wine Enthusiast, one review (wineenthusiast.com)
checked: not against the live site; written from selectors that a public scraper used in 2023 and 2024
match: h1.review-title
fields:
  title: h1.review-title
  # The note ends with a dash and the taster's name, which import parts from it.
  text: .review__row
  points: { select: .meta, pattern: '(?im)^\s*rating\s+(\d+)' }
  price: { select: .meta, pattern: '(?im)^\s*price\s+(\S+)' }
  designation: { select: .meta, pattern: '(?im)^\s*designation\s+(.+)' }
  variety: { select: .meta, pattern: '(?im)^\s*variety\s+(.+)' }
  winery: { select: .meta, pattern: '(?im)^\s*winery\s+(.+)' }
  alcohol: { select: .meta, pattern: '(?im)^\s*alcohol\s+(.+)' }
  bottleSize: { select: .meta, pattern: '(?im)^\s*bottle size\s+(.+)' }
  category: { select: .meta, pattern: '(?im)^\s*(?:wine type|category)\s+(.+)' }
  date: { select: .meta, pattern: '(?im)^\s*(?:issue date|date published)\s+(.+)', dateOrder: mdy }
  origin: .winery-location
  publication: { value: Wine Enthusiast }
