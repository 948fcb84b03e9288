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

// BuiltInWeights serve until a graph has enough pairs to learn its own from.
func BuiltInWeights() Weights {
	return Weights{
		PartGrapes: 0.2, PartPlace: 0.25, PartType: 0.07, PartFlavours: 0.15, PartSweetness: 0.07, PartBody: 0.03,
		PartTannin: 0.03, PartAcidity: 0.03, PartOak: 0.03, PartAlcohol: 0.03, PartPrice: 0.11,
	}
}

// Scaled keeps their proportions, and makes them add up to a total. Zeros stay as they are.
func (w Weights) Scaled(total float64) Weights {
	var sum float64
	for _, weight := range w {
		sum += weight
	}
	for part := 0; part < len(w) && sum != 0; part++ {
		w[part] *= total / sum
	}
	return w
}
