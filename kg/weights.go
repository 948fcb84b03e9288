package kg

// Part is one respect in which two wines are compared.
type Part int

// The parts of similarity.
const (
	PartGrapes Part = iota
	PartPlace
	PartType
	PartFlavours
	PartSweetness
	PartBody
	PartTannin
	PartAcidity
	PartOak
	PartAlcohol
	PartPrice
	partCount
)

// String is the part's name.
func (p Part) String() string {
	return [partCount]string{"grapes", "place", "type", "flavours", "sweetness", "body", "tannin", "acidity", "oak", "alcohol", "price"}[p]
}

// Weights has a number for each Part.
type Weights [partCount]float64

// BuiltInWeights serve until a graph has enough pairs to learn its own from. They are what
// `winegraph evaluate --similar` learns from Wine Enthusiast's reviews.
func BuiltInWeights() Weights {
	return Weights{
		PartGrapes: 2.79, PartPlace: 3.08, PartType: 1.33, PartFlavours: 1.28, PartSweetness: 1.51, PartBody: 0.73,
		PartTannin: 0.54, PartAcidity: 0.50, PartOak: 0.91, PartAlcohol: 2.00, PartPrice: 2.19,
	}
}

// Sum adds them up.
func (w Weights) Sum() (sum float64) {
	for _, weight := range w {
		sum += weight
	}
	return sum
}

// Scaled keeps their proportions, and makes them add up to a total. Zeros stay as they are.
func (w Weights) Scaled(total float64) Weights {
	sum := w.Sum()
	for part := 0; part < len(w) && sum != 0; part++ {
		w[part] *= total / sum
	}
	return w
}

// Weighting is the one node that holds the weights which a graph has learned, so that all replicas rank by the same.
type Weighting struct {
	Identity
	// Pairs is how many the graph had to learn from.
	Pairs   float64
	Weights Weights
}

// WeightingID is its ID in every graph.
var WeightingID = MintID(KindWeighting)

// WeightingSchema declares it, with a field named after each part.
var WeightingSchema = func() *Schema {
	fields := []*Field{field("pairs", func(w *Weighting) *float64 { return &w.Pairs }).indexed()}
	for part := range partCount {
		fields = append(fields, field(part.String(), func(w *Weighting) *float64 { return &w.Weights[part] }).indexed())
	}
	return declare[Weighting, struct{}](KindWeighting, fields...)
}()
