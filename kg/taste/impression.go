package taste

import (
	"math"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Impression is what one note says of each scale, in the order of kg.Scales.
type Impression [scaleCount]Claim

// Claim puts a scale somewhere from Low to High, since "crisp" says only that acidity is not low.
// Its Weight is 0 if nothing is said, and 1 for a plain word.
type Claim struct{ Low, High, Weight float64 }

// Add makes it the weighted mean of two claims.
func (c *Claim) Add(other Claim) {
	if c.Weight += other.Weight; other.Weight > 0 {
		c.Low += (other.Low - c.Low) * other.Weight / c.Weight
		c.High += (other.High - c.High) * other.Weight / c.Weight
	}
}

// pull is how far a value must move for the claim to hold.
func (c Claim) pull(value float64) float64 { return min(max(value, c.Low), c.High) - value }

// String is the form that reviews and offers keep, such as "body:0.8-1*1.5 oak:0-0.1*4".
func (im Impression) String() string {
	var text []byte
	for i, c := range im {
		if c.Weight == 0 {
			continue
		}
		text = append(text, kg.Scales[i].Name()...)
		for n, number := range [...]float64{c.Low, c.High, c.Weight} {
			text = strconv.AppendFloat(append(text, ":-*"[n]), hundredths(number), 'f', -1, 64)
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func hundredths(number float64) float64 { return math.Round(number*100) / 100 }

// maxWeight is the most that one note can count, however long it goes on.
const maxWeight = 8

// ParseImpression is the reverse of String. It passes over what is malformed, as the graph is open to Bolt.
func ParseImpression(text string) (im Impression) {
	for part := range strings.FieldsSeq(text) {
		name, rest, _ := strings.Cut(part, ":")
		low, rest, _ := strings.Cut(rest, "-")
		high, weight, _ := strings.Cut(rest, "*")
		c := Claim{numberIn(low), numberIn(high), min(numberIn(weight), maxWeight)}
		for i, scale := range kg.Scales {
			if strings.EqualFold(name, string(scale)) && 0 <= c.Low && c.Low <= c.High && c.High <= 1 && c.Weight > 0 {
				im[i] = c
			}
		}
	}
	return im
}

func numberIn(text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return number
}
