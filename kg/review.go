package kg

import (
	"cmp"
	"slices"
	"time"
)

// Review is one tasting of one wine.
type Review struct {
	Identity
	ReviewFacts
	Reading
	PriceVerdict
	Conversion
	// Key is the same for all reviews whose rows have one title and vintage.
	Key string
	// Fingerprint finds the reviews that a new record might repeat.
	Fingerprint string
	// Stated is the Statement of its row, encoded.
	Stated string
	// SourceDescriptors are the names that came with the source, kept for re-tagging.
	SourceDescriptors []string
	ImportIDs         []ID
	// Handwritten marks one that somebody added or edited. No import corrects it, and no undo removes it.
	Handwritten bool
	// Rows are its sources' Rows, encoded, if they differ.
	Rows string

	WineID        ID
	TasterID      ID
	PublicationID ID
	MentionIDs    []ID
	LackIDs       []ID
	FoodIDs       []ID

	// AddedDescriptorIDs and RemovedDescriptorIDs are a curator's corrections to what tagging finds.
	AddedDescriptorIDs, RemovedDescriptorIDs []ID

	StoredPredictions []Prediction
}

// Critic is its taster, or else its publication, or empty.
func (r *Review) Critic() ID { return cmp.Or(r.TasterID, r.PublicationID) }

// ReviewFacts is what a source says of one tasting.
type ReviewFacts struct {
	Text string `json:"text"`
	// Points are out of 100. For a range they are its middle, rounded down.
	Points     *int `json:"points"`
	PointsLow  *int `json:"pointsLow,omitempty"`
	PointsHigh *int `json:"pointsHigh,omitempty"`
	// Score is a rating that was not given out of 100; Scale is its maximum, if stated.
	Score *float64 `json:"score,omitempty"`
	Scale *float64 `json:"scale,omitempty"`
	// Price is in US dollars per 750 ml.
	Price *float64 `json:"price"`
	// ListPrice is the price as listed, in Currency (ISO 4217) for BottleML, where it is not Price.
	ListPrice *float64 `json:"listPrice,omitempty"`
	Currency  string   `json:"currency,omitempty"`
	BottleML  *int     `json:"bottleMl,omitempty"`
	Date      *Date    `json:"date,omitempty"`
	URL       string   `json:"url,omitempty"`
	// SourceID is the source's own ID for the review.
	SourceID string `json:"sourceId,omitempty"`
	// Flawed marks a bottle that was corked or otherwise faulty, and so tells nothing of its wine.
	Flawed bool `json:"flawed,omitempty"`
	// SourceDrinkFrom and SourceDrinkUntil are the drinking window that the source gave beside the note.
	SourceDrinkFrom  *int `json:"sourceDrinkFrom,omitempty"`
	SourceDrinkUntil *int `json:"sourceDrinkUntil,omitempty"`
}

// PriceVerdict is what comparing a review's price with its peers found.
type PriceVerdict struct {
	// PriceSuspect marks a price far outside its peers', which cost PeerPrice.
	PriceSuspect bool
	PeerPrice    *float64
	// PriceWinery is the ID of the winery, if the verdict must follow its other prices.
	PriceWinery string
}

// ReviewFilter selects reviews, by the same rules as WineFilter.
type ReviewFilter struct {
	And []ReviewFilter `json:"and,omitempty"`
	Or  []ReviewFilter `json:"or,omitempty"`
	Not *ReviewFilter  `json:"not,omitempty"`

	ID          []ID        `json:"id,omitempty"`
	Wine        *WineFilter `json:"wine,omitempty"`
	Taster      []string    `json:"taster,omitempty"`
	HasTaster   *bool       `json:"hasTaster,omitempty"`
	Publication []string    `json:"publication,omitempty"`
	Import      []ID        `json:"import,omitempty"`

	Points *Range     `json:"points,omitempty"`
	Price  *Range     `json:"price,omitempty"`
	Date   *DateRange `json:"date,omitempty"`

	PriceSuspect *bool `json:"priceSuspect,omitempty"`
	Flawed       *bool `json:"flawed,omitempty"`

	Descriptors *DescriptorFilter `json:"descriptors,omitempty"`
	// Lacks matches reviews that deny a descriptor, as in "no oak".
	Lacks []string `json:"lacks,omitempty"`
	Food  []string `json:"food,omitempty"`

	// ReadyIn matches reviews whose stated drinking window includes that year.
	ReadyIn    *int   `json:"readyIn,omitempty"`
	DrinkFrom  *Range `json:"drinkFrom,omitempty"`
	DrinkUntil *Range `json:"drinkUntil,omitempty"`
	// HoldingYears, ShelfLife and AgingCapacity are the years from the vintage to each end of the
	// window, and between its ends.
	HoldingYears  *Range `json:"holdingYears,omitempty"`
	ShelfLife     *Range `json:"shelfLife,omitempty"`
	AgingCapacity *Range `json:"agingCapacity,omitempty"`

	Sentiment  *Range            `json:"sentiment,omitempty"`
	Polarity   []Polarity        `json:"polarity,omitempty"`
	Senses     *SensesFilter     `json:"senses,omitempty"`
	Prediction *PredictionFilter `json:"prediction,omitempty"`
}

// ReviewSchema declares reviews.
var ReviewSchema = declare[Review, ReviewFilter](KindReview, slices.Concat(
	[]*Field{
		field("key", func(r *Review) *string { return &r.Key }),
		field("fingerprint", func(r *Review) *string { return &r.Fingerprint }),
		field("stated", func(r *Review) *string { return &r.Stated }),
		field("priceSuspect", func(r *Review) *bool { return &r.PriceSuspect }).filters(),
		field("converted", func(r *Review) *bool { return &r.IsConverted }),
		field("convertedPrice", func(r *Review) **float64 { return &r.ConvertedPrice }),
		field("peerPrice", func(r *Review) **float64 { return &r.PeerPrice }),
		field("priceWinery", func(r *Review) *string { return &r.PriceWinery }),
		field("text", func(r *ReviewFacts) *string { return &r.Text }).
			imported("review text, tasting note, tasting notes, text, review body, description, review, note, notes, review content, " +
				"wine description, desc, comment, comments, body, content, " +
				"note de degustation, commentaire, verkostungsnotiz, beschreibung, kommentar, nota de cata, notas de cata, " +
				"descripcion, comentario, note di degustazione, descrizione, notas de prova, descricao, nota").
			upTo(MaxTextBytes),
		field("points", func(r *ReviewFacts) **int { return &r.Points }).
			imported("points, pts, score, rating, rating value, review score, critic score, point, stars, "+
				"punkte, bewertung, puntos, puntuacion, punti, punteggio, pontos, pontuacao, overall rating, overall score").
			between(0, MaxPoints).filters().sorts().facetsInBands(PerPointsBand, PointsBands),
		field("pointsLow", func(r *ReviewFacts) **int { return &r.PointsLow }).between(0, MaxPoints),
		field("pointsHigh", func(r *ReviewFacts) **int { return &r.PointsHigh }).between(0, MaxPoints),
		field("score", func(r *ReviewFacts) **float64 { return &r.Score }).between(0, MaxScale),
		field("scale", func(r *ReviewFacts) **float64 { return &r.Scale }).
			imported("scale, best rating, max score, out of").between(0, MaxScale).qualifier(),
		field("price", func(r *ReviewFacts) **float64 { return &r.Price }).
			imported("price, list price, retail price, release price, bottle price, variant price, msrp, srp, cost, "+
				"prix, preis, precio, prezzo, preco").
			between(0, MaxPrice).filters().sorts().facetsInBands(PerPriceBand, priceBands),
		field("listPrice", func(r *ReviewFacts) **float64 { return &r.ListPrice }).between(0, MaxPrice),
		field("currency", func(r *ReviewFacts) *string { return &r.Currency }).imported("currency, price currency, currency code").qualifier(),
		field("bottleMl", func(r *ReviewFacts) **int { return &r.BottleML }).
			importedAs("bottleSize", "bottle size, bottle ml, alternate bottle size, size, volume, capacity").
			between(MinBottleML, MaxBottleML).qualifier(),
		field("date", func(r *ReviewFacts) **Date { return &r.Date }).
			imported("review date, date published, date reviewed, tasting date, date tasted, issue date, date, published, " +
				"published at, published on, reviewed at, reviewed on, tasted on, tasted, created at, datum, fecha").
			checked(checkDate).filters().sorts().facets(PerReviewYear),
		field("taster", func(r *Record) *string { return &r.Taster }).
			imported("taster, taster name, reviewer, reviewer name, critic, critic name, author, author name, reviewed by, " +
				"taster initials, user name, degustateur, verkoster, catador"),
		field("tasterHandle", func(r *Record) *string { return &r.TasterHandle }).
			imported("taster handle, taster twitter handle, reviewer twitter handle, twitter handle, twitter"),
		field("publication", func(r *Record) *string { return &r.Publication }).imported("publication, publication name, publisher, magazine"),
		field("url", func(r *ReviewFacts) *string { return &r.URL }).imported("url, review url, link, source url").upTo(MaxURLBytes),
		field("sourceId", func(r *ReviewFacts) *string { return &r.SourceID }).imported("review id, note id, tasting id, inote, source id"),
		field("addedDescriptors", func(r *Review) *[]ID { return &r.AddedDescriptorIDs }),
		field("removedDescriptors", func(r *Review) *[]ID { return &r.RemovedDescriptorIDs }),
		field("flawed", func(r *ReviewFacts) *bool { return &r.Flawed }).imported("flawed, defective, faulty, corked").filters(),
		field("sourceDrinkFrom", func(r *ReviewFacts) **int { return &r.SourceDrinkFrom }).
			importedAs("drinkFrom", "drink from, drink after").between(FirstYear, LastDrinkYear),
		field("sourceDrinkUntil", func(r *ReviewFacts) **int { return &r.SourceDrinkUntil }).
			importedAs("drinkUntil", "drink until, drink to, drink by, drink before").between(FirstYear, LastDrinkYear),
		field("descriptors", func(r *Record) *[]string { return &r.Descriptors }).imported("descriptors"),
		field("sourceDescriptors", func(r *Review) *[]string { return &r.SourceDescriptors }),
		field("imports", func(r *Review) *[]ID { return &r.ImportIDs }).filtersAs("import"),
		field("handwritten", func(r *Review) *bool { return &r.Handwritten }),
		field("impression", func(r *Review) *string { return &r.Impression }),
		field("rows", func(r *Review) *string { return &r.Rows }),

		edge("wine", "REVIEWS", KindWine, func(r *Review) *ID { return &r.WineID }),
		edge("taster", "WROTE", KindTaster, func(r *Review) *ID { return &r.TasterID }).incoming().filters().facets(PerTaster),
		edge("publication", "PUBLISHED_IN", KindPublication, func(r *Review) *ID { return &r.PublicationID }).filters().facets(PerPublication),
		edge("descriptors", "MENTIONS", KindDescriptor, func(r *Review) *[]ID { return &r.MentionIDs }).withProperties("fromSource"),
		edge("lacks", "LACKS", KindDescriptor, func(r *Review) *[]ID { return &r.LackIDs }),
		edge("foods", "PAIRS_WITH", KindFood, func(r *Review) *[]ID { return &r.FoodIDs }).filtersAs("food").facets(PerFood),
	},
	optionalPart(func(r *Review) **DrinkingWindow { return &r.DrinkingWindow },
		field("drinkFrom", func(w *DrinkingWindow) **int { return &w.From }).filters().sorts().facets(PerDrinkFrom),
		field("drinkUntil", func(w *DrinkingWindow) **int { return &w.Until }).filters().sorts().facets(PerDrinkUntil),
		field("drinkFromInYears", func(w *DrinkingWindow) **int { return &w.FromInYears }),
		field("drinkUntilInYears", func(w *DrinkingWindow) **int { return &w.UntilInYears }),
		field("drinkFromNow", func(w *DrinkingWindow) *bool { return &w.FromNow }).indexed()),
	optionalPart(func(r *Review) **Senses { return &r.Senses },
		field("vision", func(s *Senses) *float64 { return &s.Vision }).filtersAs("senses.vision").sorts(),
		field("smell", func(s *Senses) *float64 { return &s.Smell }).filtersAs("senses.smell").sorts(),
		field("taste", func(s *Senses) *float64 { return &s.Taste }).filtersAs("senses.taste").sorts(),
		field("touch", func(s *Senses) *float64 { return &s.Touch }).filtersAs("senses.touch").sorts()),
	optionalPart(func(r *Review) **Sentiment { return &r.Sentiment },
		field("sentiment", func(s *Sentiment) *float64 { return &s.Score }).filters().sorts(),
		field("polarity", func(s *Sentiment) *string { return (*string)(&s.Polarity) }).
			oneOf(Strings[string]([]Polarity{Positive, Neutral, Negative})).filters().facets(PerPolarity)),
)...)

// RetiredSchema is what is kept of a review that was deleted or edited: enough to know it again,
// and not its text. These nodes are bookkeeping, and so not in the table.
var RetiredSchema = declare[Review, ReviewFilter]("Retired",
	field("review", func(r *Review) *string { return (*string)(&r.ID) }),
	field("fingerprint", func(r *Review) *string { return &r.Fingerprint }),
	field("points", func(r *Review) **int { return &r.Points }),
	field("score", func(r *Review) **float64 { return &r.Score }),
	field("scale", func(r *Review) **float64 { return &r.Scale }),
	field("date", func(r *Review) **Date { return &r.Date }),
	field("wine", func(r *Review) *string { return (*string)(&r.WineID) }),
	field("taster", func(r *Review) *string { return (*string)(&r.TasterID) }),
	field("publication", func(r *Review) *string { return (*string)(&r.PublicationID) }),
)

// Limits on a review's facts.
const (
	MaxPoints = 100
	MaxScale  = 1000
	// MaxPrice is far above any bottle's price, in any currency.
	MaxPrice    = 1e9
	MinBottleML = 20
	MaxBottleML = 30_000
	MaxURLBytes = 4 << 10
	// FirstYear and LastYear bound a review's date.
	FirstYear     = 1900
	LastYear      = 2100
	LastDrinkYear = 2200
)

func checkDate(days float64) error {
	if days >= NewDate(FirstYear, time.January, 1).Days() && days <= NewDate(LastYear, time.December, 31).Days() {
		return nil
	}
	return InvalidField("date", "the date must be from %d to %d", FirstYear, LastYear)
}
