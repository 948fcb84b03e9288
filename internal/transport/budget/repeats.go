package budget

import "github.com/vektah/gqlparser/v2/ast"

// place is a position in the response.
type place struct {
	within *place
	name   string
}

// tally counts the fields that fall in one place, and the pairs that they make.
type tally struct {
	fragments ast.FragmentDefinitionList
	places    map[place]*place
	fields    map[*place]int
	pairs     int
}

// checkRepeats writes fragments out, so their size must have passed.
func checkRepeats(roots []ast.SelectionSet, fragments ast.FragmentDefinitionList) error {
	t := tally{fragments: fragments, places: map[place]*place{}, fields: map[*place]int{}}
	for _, root := range roots {
		t.count(root, &place{})
	}
	if t.pairs > MaxRepeats*(MaxRepeats-1)/2 {
		return exceeded(MaxRepeats, "repeats of a field")
	}
	return nil
}

func (t *tally) count(selections ast.SelectionSet, within *place) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			at := place{within, selection.Alias}
			if t.places[at] == nil {
				t.places[at] = &at
			}
			t.pairs += t.fields[t.places[at]]
			t.fields[t.places[at]]++
			t.count(selection.SelectionSet, t.places[at])
		case *ast.InlineFragment:
			t.count(selection.SelectionSet, within)
		case *ast.FragmentSpread:
			if definition := t.fragments.ForName(selection.Name); definition != nil {
				t.count(definition.SelectionSet, within)
			}
		}
	}
}
