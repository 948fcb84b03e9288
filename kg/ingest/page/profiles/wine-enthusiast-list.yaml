name: Wine Enthusiast, list
checked: not against the live site; written from selectors that public scrapers used from 2019 to 2024
follow: "li.review-item:not(.search-results-ad) a.review-listing, a.ratings-block__cta"
next: 'a[aria-label="Next"]'
# The older list has no link to its next page, only a number in the address.
pageParameter: page
