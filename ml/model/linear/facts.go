package linear

import (
	"math"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// The value of a fact says how far its weight is trusted, beside a whole note of length 1.
const (
	strong   = 0.35
	moderate = 0.2
	slight   = 0.1
)

// readFacts adds what is known of the wine and the tasting, except what would give the answer away.
func (r *reader) readFacts(record *kg.Record, length float64) {
	r.part = ofWinery
	r.addFact("winery", record.Winery, strong)
	r.part = ofCritic
	r.addFact("taster", record.Taster, strong)
	r.addFact("publication", record.Publication, strong)
	r.addCrossed(lengthName, record.Taster, length*strong)
	r.part = ofGrape
	r.addFact("style", string(record.Style), strong)
	for _, variety := range record.Varieties {
		r.addFact("variety", variety, moderate)
	}
	r.part = ofPlace
	for _, place := range record.Origin {
		r.addFact("place", place.Name, moderate)
	}
	r.part = ofTitle
	r.readTitle(record)
	if r.part = ofVintage; record.Vintage != nil {
		vintage := strconv.Itoa(*record.Vintage)
		r.addFact("vintage", vintage, strong)
		r.addCrossed("vintage: "+vintage, record.PlaceAt(kg.Province), moderate)
		if record.Date != nil {
			r.addSteps("age when tasted", float64(record.Date.Year()-*record.Vintage), 1, moderate)
		}
	}
	if r.part = ofPrice; r.Task != kg.TaskPriceBand {
		r.readPrice(record)
	}
	if r.part = ofPoints; r.Task != kg.TaskPoints && record.Points != nil {
		r.addSteps("points", float64(*record.Points-90)/4, 0.5, moderate)
	}
}

// readTitle finds the cuvée, and the producer and appellation where a source has no column for them.
func (r *reader) readTitle(record *kg.Record) {
	title := r.factSymbol("title")
	cuvee := make([]byte, 0, 128)
	for _, token := range r.tokenizer.Split(record.Title) {
		if isYear := len(token.Word) == 4 && token.Word[0] <= '2'; !isYear {
			cuvee = append(cuvee, token.Word...)
			r.add(fact, title, r.symbol(token.Word), slight)
		}
	}
	if len(cuvee) > 0 {
		r.add(fact, title, r.symbol(cuvee), strong)
	}
	r.name("title")
}

func (r *reader) readPrice(record *kg.Record) {
	if record.Price == nil || *record.Price <= 0 {
		// Only a model of format 1 has weights for these.
		if !r.growing {
			r.addMeasure("no price", strong)
			r.addCrossed("no price", record.PlaceAt(kg.Country), moderate)
		}
		return
	}
	const usualPrice = 30
	logRatio := math.Log(*record.Price / usualPrice)
	r.addSteps("price", logRatio, 0.25, strong)
	r.addCrossed("price", record.Taster, logRatio*slight)
	r.addCrossed("price", record.PlaceAt(kg.Province), logRatio*slight)
}

func (r *reader) addFact(what, name string, value float64) {
	if name != "" {
		r.add(fact, r.factSymbol(what), r.factSymbol(name), value)
		if r.naming {
			r.name(what + ": " + name)
		}
	}
}

// addCrossed lets the effect of a fact differ by context, such as that of price by region.
func (r *reader) addCrossed(what, context string, value float64) {
	if context != "" {
		r.add(fact, r.factSymbol(what), r.factSymbol(context), value)
		r.name(what)
	}
}

func (r *reader) addMeasure(what string, value float64) {
	r.add(fact, r.factSymbol(what), 0, value)
	r.name(what)
}

// addSteps adds a measure, and the step that it falls in, so that its effect may bend.
func (r *reader) addSteps(what string, value, step, scale float64) {
	const farthest = 12
	value = min(max(value, -farthest*step), farthest*step)
	r.add(fact, r.factSymbol(what), r.factSymbol(strconv.Itoa(int(math.Floor(value/step))+farthest)), scale)
	r.addMeasure(what, value*scale)
}

func (r *reader) factSymbol(name string) uint32 {
	id, ok := r.facts[name]
	if !ok {
		if r.facts == nil {
			r.facts = map[string]uint32{}
		}
		id = r.symbol([]byte(kg.Fold(name)))
		r.facts[name] = id
	}
	return id
}
