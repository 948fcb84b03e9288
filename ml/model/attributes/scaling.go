package attributes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/price"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// Set says which rings of the wheel become features.
type Set string

// The feature sets.
const (
	N   Set = "N"
	C   Set = "C"
	CSN Set = "CSN"
)

// Options say which features to make. The zero value gives every attribute of set N.
type Options struct {
	Set Set
	// Drop leaves out so many of the commonest attributes.
	Drop int
	// Price, if set, adds a feature that is 1 for a costly wine, and another for one with no price.
	Price price.Rule
	// Binary gives each value of a count a feature of its own, instead of scaling it from 0 to 1.
	Binary bool
}

// ReadOptions reads the options "features", "drop" and "price".
func ReadOptions(options *ml.Options) Options {
	read := Options{
		Set:  Set(options.Choice("features", string(N), string(C), string(CSN))),
		Drop: options.Int("drop", 0, 0, 1000),
	}
	rules := append([]string{"none"}, kg.Strings[string](price.Rules())...)
	if rule := options.Choice("price", rules...); rule != rules[0] {
		read.Price = price.Rule(rule)
	}
	return read
}

// Scaling turns Counts into features. All that it knows comes from the rows that it was fitted on,
// so fit it on training rows alone.
type Scaling struct {
	// Names says what each feature stands for. Its length is the number of features.
	Names []string
	// Attributes holds the feature of each of the reader's columns, or -1.
	Attributes []int32
	Groups     []Group
	Binary     bool
	// If Priced, the last two features mark a price of Threshold or more, and a missing one.
	Priced    bool
	Threshold float64
}

// Group is a category or subcategory, with the range of its count in training.
type Group struct {
	Column, Feature uint32
	Least, Most     float32
}

// FitScaling fits a scaling on rows that the reader read.
func FitScaling(reader *Reader, options Options, rows []Counts) *Scaling {
	occurs := make([]int, reader.Width())
	groups := slices.Repeat([]Group{{Least: math.MaxFloat32}}, reader.Groups())
	var prices []float64
	for _, counts := range rows {
		for _, entry := range counts.Row {
			if occurs[entry.Column]++; int(entry.Column) < len(groups) {
				group := &groups[entry.Column]
				group.Least, group.Most = min(group.Least, entry.Value), max(group.Most, entry.Value)
			}
		}
		if options.Price != "" && counts.Price != nil {
			prices = append(prices, *counts.Price)
		}
	}

	s := &Scaling{Attributes: slices.Repeat([]int32{-1}, reader.Width()), Binary: options.Binary}
	switch options.Set {
	case C:
		groups = groups[:len(reader.wheel.Categories)]
	case CSN:
	default:
		groups = nil
	}
	for column, group := range groups {
		if group.Column = uint32(column); occurs[column] < len(rows) {
			group.Least = 0
		}
		s.addGroup(group, reader.Name(group.Column))
	}
	if options.Set != C {
		s.addAttributes(reader, occurs, options.Drop)
	}
	if len(prices) > 0 {
		s.Priced, s.Threshold = true, options.Price.Threshold(prices)
		s.Names = append(s.Names, fmt.Sprintf("price of $%.2f or more", s.Threshold), "no price")
	}
	return s
}

func (s *Scaling) addGroup(group Group, name string) {
	if group.Most <= group.Least {
		return
	}
	group.Feature = uint32(len(s.Names))
	s.Groups = append(s.Groups, group)
	if !s.Binary {
		s.Names = append(s.Names, name)
		return
	}
	for count := group.Least; count <= group.Most; count++ {
		s.Names = append(s.Names, fmt.Sprintf("%s: %.0f", name, count))
	}
}

func (s *Scaling) addAttributes(reader *Reader, occurs []int, drop int) {
	var columns []int
	for column := reader.Groups(); column < len(occurs); column++ {
		if occurs[column] > 0 {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(occurs[b], occurs[a]) })
	for _, column := range columns[min(drop, len(columns)):] {
		s.Attributes[column] = int32(len(s.Names))
		s.Names = append(s.Names, reader.Name(uint32(column)))
	}
}

// Append appends the features of one review, each from 0 to 1.
func (s *Scaling) Append(features sparse.Vector, counts Counts) sparse.Vector {
	for _, group := range s.Groups {
		count := group.Least
		if i := slices.IndexFunc(counts.Row, func(entry sparse.Entry) bool { return entry.Column == group.Column }); i >= 0 {
			count = min(max(counts.Row[i].Value, group.Least), group.Most)
		}
		if s.Binary {
			features = append(features, sparse.Entry{Column: group.Feature + uint32(count-group.Least), Value: 1})
		} else if count > group.Least {
			features = append(features, sparse.Entry{Column: group.Feature, Value: (count - group.Least) / (group.Most - group.Least)})
		}
	}
	for _, entry := range counts.Row {
		if feature := s.Attributes[entry.Column]; feature >= 0 {
			features = append(features, sparse.Entry{Column: uint32(feature), Value: 1})
		}
	}
	switch last := uint32(len(s.Names) - 1); {
	case !s.Priced:
	case counts.Price == nil:
		features = append(features, sparse.Entry{Column: last, Value: 1})
	case *counts.Price >= s.Threshold:
		features = append(features, sparse.Entry{Column: last - 1, Value: 1})
	}
	return features
}

// Vectors holds the features of each review.
func (s *Scaling) Vectors(rows []Counts) []sparse.Vector {
	vectors := make([]sparse.Vector, len(rows))
	var packer sparse.Packer
	var features sparse.Vector
	for i, counts := range rows {
		features = s.Append(features[:0], counts)
		vectors[i] = packer.Copy(features)
	}
	return vectors
}

// ReadsPrice reports whether a spec's options add the price to the attributes.
func ReadsPrice(spec ml.Spec) bool { return ReadOptions(ml.ReadOptions(spec)).Price != "" }
