name: Wine Enthusiast, one review (winemag.com)
checked: not against the live site; written from selectors that public scrapers used from 2019 to 2021
match: "body:has(span#points) p.description"
fields:
  title: h1
  text: { select: p.description, without: .taster-area }
  taster: .taster-area
  points: span#points
  price: { select: 'li.row:has(.info-label:contains("Price")) .info', pattern: '^[^\s,]+(?:,\d+)*(?:\.\d+)?' }
  designation: 'li.row:has(.info-label:contains("Designation")) .info'
  variety: 'li.row:has(.info-label:contains("Variety")) .info'
  appellation: 'li.row:has(.info-label:contains("Appellation")) .info'
  winery: 'li.row:has(.info-label:contains("Winery")) .info'
  alcohol: 'li.row:has(.info-label:contains("Alcohol")) .info'
  bottleSize: 'li.row:has(.info-label:contains("Bottle Size")) .info'
  category: 'li.row:has(.info-label:contains("Category")) .info'
  date: { select: 'li.row:has(.info-label:contains("Date Published")) .info', dateOrder: mdy }
  publication: { value: Wine Enthusiast }
