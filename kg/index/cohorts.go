package index

import (
	"encoding/binary"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// cohorts are the groups of wines that share style, type, grapes and place. Similarity scores each
// once, and most it then need not open.
type cohorts struct {
	keys dictionary[string]
	// members has each wine's cohort, and so each cohort's wines.
	members inverted
	// styles and types are positions in kg.Styles and wineTypes, from 1.
	styles, types paged[uint32]
	// grapes are those that a cohort lists, and implied those that its blend or its place suggests.
	places, grapes, implied inverted
}

func (e *Edit) deriveCohort(row uint32) {
	w, c := &e.wines, &e.cohorts
	if !w.live.Test(uint(row)) {
		c.members.set(e.edition, row, nil)
		return
	}
	var style kg.Style
	if label := e.column(wineStyle).get(row); label > 0 {
		style = kg.Style(e.labels.words.at(uint32(label)))
	}
	places, grapes := w.regions.keys.at(row), slices.Sorted(slices.Values(w.varieties.keys.at(row)))
	implied := e.impliedGrapes(grapes, places, style)
	numbers := []uint32{uint32(slices.Index(styles, style) + 1), typeOf(style, w.titles.at(row))}
	var key []byte
	for _, part := range [][]uint32{numbers, places, grapes, implied} {
		key = binary.AppendUvarint(key, uint64(len(part)))
		for _, number := range part {
			key = binary.AppendUvarint(key, uint64(number))
		}
	}
	cohort, known := c.keys.size, c.keys.find(string(key))
	if known != 0 {
		cohort = known
	} else {
		c.keys.intern(e.edition, string(key))
		*c.styles.writable(e.edition, cohort), *c.types.writable(e.edition, cohort) = numbers[0], numbers[1]
		c.places.set(e.edition, cohort, places)
		c.grapes.set(e.edition, cohort, grapes)
		c.implied.set(e.edition, cohort, implied)
	}
	c.members.set(e.edition, row, []uint32{cohort})
	setIfChanged(&w.levels, e.edition, row, e.levelsOf(row))
}

var styles = kg.Styles()

// impliedGrapes are those that named blends are made of. For a wine that names no grape, as a mere
// Red Blend does not, they are what its place is known for.
func (s *Snapshot) impliedGrapes(listed, places []uint32, style kg.Style) (implied []uint32) {
	namesGrape := false
	for _, variety := range listed {
		term := s.terms.nodes.at(variety)
		namesGrape = namesGrape || term == nil || !term.IsBlend
		implied = appendNew(implied, s.list(varietyBlendOf).keys.at(variety))
	}
	// A country is known for too many.
	for i := 0; !namesGrape && len(implied) == 0 && i < len(places)-1; i++ {
		implied = filtered(s.list(regionKnownFor).keys.at(places[i]), func(grape uint32) bool { return suits(s.terms.nodes.at(grape), style) })
	}
	implied = filtered(implied, func(grape uint32) bool { return !slices.Contains(listed, grape) })
	slices.Sort(implied)
	return implied
}

// suits reports whether a grape's colour allows for a style.
func suits(grape *kg.Term, style kg.Style) bool {
	switch {
	case grape == nil:
		return false
	case style == kg.Red || style == kg.Rose:
		return grape.Style != kg.White
	case style == kg.White:
		return grape.Style != kg.Red
	}
	return true
}

// cohortOf is 0 for a row that holds no wine.
func (s *Snapshot) cohortOf(wine uint32) uint32 {
	if own := s.cohorts.members.keys.at(wine); len(own) > 0 {
		return own[0]
	}
	return 0
}

func (s *Snapshot) styleOf(wine uint32) uint32 { return s.cohorts.styles.at(s.cohortOf(wine)) }
