name: wine.com, one wine
checked: not against the live site; written from selectors that public scrapers used from 2019 to 2023
match: h1.pipName
fields:
  title: h1.pipName
  price: { select: ".productPrice_price-regWhole, .productPrice_price-regFractional", join: "." }
  alcohol: .prodAlcoholPercent_percent
  offer description: .pipWineNotes .viewMoreModule_text
review: .pipProfessionalReviews_list
reviewFields:
  publication: .pipProfessionalReviews_authorName
  points: .wineRatings_rating
  text: .pipSecContent_copy
