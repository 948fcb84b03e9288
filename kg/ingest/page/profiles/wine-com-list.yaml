name: wine.com, list
checked: against a page saved in 2020, not against the live site
wine: li.prodItem
fields:
  title: .prodItemInfo_name
  sku: { select: 'meta[itemprop="productID"]', attribute: content }
  variety: .prodItemInfo_varietal
  origin: .prodItemInfo_originText
  style: { select: '.prodAttr_icon[class*="icon-glass"], .prodAttr_icon[class*="icon-champagne"]', attribute: title }
  price: { select: 'meta[itemprop="price"]', attribute: content }
  currency: { select: 'meta[itemprop="priceCurrency"]', attribute: content }
review: li.wineRatings_listItem
reviewFields:
  publication: { attribute: title, pattern: '^(.+) \d+ point rating' }
  points: .wineRatings_rating
  scale: { value: "100" }
next: .nextPagePagination a
