package identity

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/match"
)

// Spelling is what one or more wines call their winery.
type Spelling struct {
	Name       string
	IsInferred bool
	RegionIDs  []kg.ID
}

func (p *Planner) wineriesLike(name string) []*kg.Term {
	return p.termsByKey[termName{kg.KindWinery, p.key(kg.KindWinery, name)}]
}

func isSpelled(winery *kg.Term, name string) bool {
	if winery.Name == name {
		return true
	}
	folded := kg.Fold(name)
	return kg.Fold(winery.Name) == folded || slices.ContainsFunc(winery.Aliases, func(alias string) bool { return kg.Fold(alias) == folded })
}

// readWineries reads those that are like the names.
func (p *Planner) readWineries(ctx context.Context, graph Graph, names []string) error {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = p.key(kg.KindWinery, name)
	}
	wineries, err := graph.TermsByKey(ctx, kg.KindWinery, kg.Distinct(keys))
	p.knowTerms(wineries)
	return err
}

// readWineryPlaces reads where those make wine that are like a name, and spelled otherwise.
func (p *Planner) readWineryPlaces(ctx context.Context, graph Graph, names []string) error {
	var unlike []kg.ID
	for _, name := range names {
		for _, winery := range p.wineriesLike(name) {
			if !isSpelled(winery, name) {
				unlike = append(unlike, winery.ID)
			}
		}
	}
	spellings, err := graph.Spellings(ctx, kg.Distinct(unlike))
	for id, all := range spellings {
		p.wineryPlaces[id] = p.placesIn(all)
	}
	return err
}

func (p *Planner) placesIn(spellings []Spelling) (places []*gazetteer.Place) {
	if p.placesByID == nil {
		p.placesByID = map[kg.ID]*gazetteer.Place{}
		for _, place := range p.deriver.Gazetteer.Places {
			p.placesByID[p.placeID(place)] = place
		}
	}
	for _, spelling := range spellings {
		for _, id := range spelling.RegionIDs {
			if place := p.placesByID[id]; place != nil {
				places = append(places, place)
			}
		}
	}
	return places
}

// winery finds or adds the winery of a wine.
func (p *Planner) winery(f *facts.Facts, country kg.ID) kg.ID {
	if f.Winery == "" {
		return ""
	}
	own := match.Winery{Name: f.Winery}
	if f.Location.Place != nil {
		own.Places = []*gazetteer.Place{f.Location.Place}
	}
	like := slices.Clone(p.wineriesLike(f.Winery))
	winery := p.wineryIn(country, slices.DeleteFunc(slices.Clone(like), func(w *kg.Term) bool { return !isSpelled(w, f.Winery) }))
	if winery == nil {
		winery = p.wineryIn(country, undisputed(slices.DeleteFunc(like, func(w *kg.Term) bool {
			return !slices.ContainsFunc(namesToCompare(w), func(name string) bool {
				return match.CompareWineries(own, match.Winery{Name: name, Places: p.wineryPlaces[w.ID]}).Sure
			})
		})))
	}
	spelling := Spelling{Name: f.Winery, IsInferred: f.IsInferred(kg.FieldWinery)}
	if winery == nil {
		winery = &kg.Term{Kind: kg.KindWinery, Name: f.Winery, Key: p.key(kg.KindWinery, f.Winery), IsInferred: spelling.IsInferred}
		p.addUnder(winery, country, cmp.Or(kg.Fold(f.Winery), f.Winery), string(country))
	} else if winery.Name != f.Winery || winery.IsInferred {
		p.spell(winery, append(knownSpellings(winery), spelling))
	}
	if places := p.wineryPlaces[winery.ID]; len(own.Places) > 0 && !slices.Contains(places, own.Places[0]) {
		p.wineryPlaces[winery.ID] = append(places, own.Places[0])
	}
	return winery.ID
}

// namesToCompare leaves out the aliases that only matching gave, so that joins do not form a chain.
func namesToCompare(winery *kg.Term) []string {
	if winery.IsRenamed() {
		return append([]string{winery.Name}, winery.Aliases...)
	}
	return []string{winery.Name}
}

// undisputed leaves out the wineries that a curator has told from another of them. A name that fits both picks neither.
func undisputed(wineries []*kg.Term) []*kg.Term {
	return slices.DeleteFunc(slices.Clone(wineries), func(w *kg.Term) bool {
		return slices.ContainsFunc(w.DiffersFromIDs, func(id kg.ID) bool { return hasID(wineries, id) })
	})
}

// wineryIn keeps namesakes in two countries apart. Where a country is unknown on either side,
// a name that only one winery has is that winery.
func (p *Planner) wineryIn(country kg.ID, namesakes []*kg.Term) *kg.Term {
	for _, winery := range namesakes {
		if winery.Parent(kg.KindRegion) == country {
			return winery
		}
	}
	for _, winery := range namesakes {
		if slices.Contains(winery.OtherCountryIDs, country) {
			return winery
		}
	}
	if len(namesakes) != 1 || country != "" && namesakes[0].Parent(kg.KindRegion) != "" {
		return nil
	}
	if country != "" {
		p.moveUnder(namesakes[0], country)
	}
	return namesakes[0]
}

// knownSpellings ranks the aliases last, as they did not become its name.
func knownSpellings(winery *kg.Term) []Spelling {
	known := []Spelling{{Name: winery.Name, IsInferred: winery.IsInferred}}
	for _, alias := range winery.Aliases {
		known = append(known, Spelling{Name: alias, IsInferred: true})
	}
	return known
}

// spell names a winery by the fullest spelling that a source stated, unless a curator has named it.
// The others become its aliases.
func (p *Planner) spell(winery *kg.Term, spellings []Spelling) {
	slices.SortFunc(spellings, func(a, b Spelling) int {
		switch {
		case a.IsInferred && !b.IsInferred:
			return 1
		case b.IsInferred && !a.IsInferred:
			return -1
		}
		return compareFullness(b.Name, a.Name)
	})
	spelled := *winery
	if !winery.IsRenamed() {
		spelled.Name, spelled.IsInferred = spellings[0].Name, spellings[0].IsInferred
	}
	spelled.Key, spelled.Aliases, spelled.OtherKeys = p.key(kg.KindWinery, spelled.Name), nil, nil
	for _, spelling := range spellings {
		if isSpelled(&spelled, spelling.Name) {
			continue
		}
		spelled.Aliases = kg.Distinct(append(spelled.Aliases, spelling.Name))
		if key := p.key(kg.KindWinery, spelling.Name); key != spelled.Key {
			spelled.OtherKeys = kg.Distinct(append(spelled.OtherKeys, key))
		}
	}
	if !reflect.DeepEqual(&spelled, winery) {
		*winery = spelled
		p.Terms.update(winery)
	}
}

// Respell plans wineries and cuvées to have just the names that their wines now give them, and a country only
// if one of those has a place. A winery that a curator has named keeps its aliases.
func Respell(ctx context.Context, graph Graph, ids []kg.ID) (*Plan, error) {
	p := newPlanner(nil, "")
	if err := p.respellCuvees(ctx, graph, kg.OfKind(kg.Distinct(ids), kg.KindCuvee)); err != nil {
		return nil, err
	}
	wineries, err := graph.Terms(ctx, kg.Distinct(ids))
	if err != nil {
		return nil, err
	}
	spellings, err := graph.Spellings(ctx, kg.IDsOf(wineries))
	for _, winery := range wineries {
		own := spellings[winery.ID]
		if len(own) == 0 {
			continue
		}
		if winery.IsRenamed() {
			own = append(own, knownSpellings(winery)...)
		}
		p.spell(winery, own)
		if country := winery.Parent(kg.KindRegion); country != "" && !slices.ContainsFunc(own, func(s Spelling) bool { return len(s.RegionIDs) > 0 }) {
			winery.ParentIDs, p.Released = nil, append(p.Released, country)
			p.Terms.update(winery)
		}
	}
	return &p.Plan, err
}

// knownWinery passes over those that were read from titles, so that one misreading does not spread.
func (p *Planner) knownWinery(name string) (spelled string, known bool) {
	for _, winery := range p.wineriesLike(name) {
		for _, spelling := range append([]string{winery.Name}, winery.Aliases...) {
			if !winery.IsInferred && kg.Fold(spelling) == name {
				return spelling, true
			}
		}
	}
	return "", false
}

// readKnownWineries lets the evidence that names no winery find the graph's in its titles.
func (p *Planner) readKnownWineries(ctx context.Context, graph Graph, evidence []*facts.Evidence) error {
	var names []string
	for _, e := range evidence {
		for _, title := range p.findWineriesIn(e) {
			names = append(names, p.deriver.Titles.WineryKeys(title)...)
		}
	}
	return p.readWineries(ctx, graph, names)
}

// findWineriesIn has the planner's wineries looked for in the titles of statements that name none, and lists those titles.
func (p *Planner) findWineriesIn(e *facts.Evidence) (titles []string) {
	for i := range e.Statements {
		if e.Statements[i].Winery == "" {
			titles, e.KnownWinery = append(titles, e.Statements[i].Title), p.knownWinery
		}
	}
	return titles
}
