package ask_test

import (
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/names"
	"github.com/winegraph/winegraph/ml/nlp/ask"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var (
	builtIn = sync.OnceValue(wheel.Default)
	parser  = sync.OnceValue(func() *ask.Parser { return ask.NewParser(builtIn()) })
	cellar  = sync.OnceValue(newCellar)
)

// listed is the vocabulary of a small invented cellar.
type listed map[kg.Kind][]ask.Name

func newCellar() listed {
	v := listed{}
	for name := range strings.SplitSeq("US,California,Oregon,Napa Valley,Sonoma County,France,Burgundy,Champagne,Bordeaux,Italy,Tuscany,"+
		"Barolo,Chianti,Spain,Rioja,Toro,Portugal,Chile,Turkey,Australia,Orange,Central Valley-California", ",") {
		place := gazetteer.BuiltIn().PlacesNamed(name)[0]
		region := ask.Name{Name: place.Name, Level: place.Level(), Wines: 1, InGazetteer: true}
		for wider := place.Parent; wider != nil; wider = wider.Parent {
			region.Within = append(region.Within, wider.Name)
		}
		v[kg.KindRegion] = append(v[kg.KindRegion], region)
	}
	for kind, list := range map[kg.Kind]string{
		kg.KindVariety: "Pinot Noir,Pinot Gris,Chardonnay,Cabernet Sauvignon,Merlot,Syrah,Riesling,Zinfandel,Sauvignon Blanc,Portuguese Red,Melon,Zorblet Gris",
		kg.KindWinery:  "Château Exemple,Quillfeather Vineyards,Big Red,Sipper,Thursday,14 Lanterns,Veuve Fictive Inconnue,Pewter,Cru,Jordan",
		kg.KindTaster:  "Sample Alder",
	} {
		for name := range strings.SplitSeq(list, ",") {
			v[kind] = append(v[kind], ask.Name{Name: name, Wines: 1, InGazetteer: gazetteer.BuiltIn().GrapeNamed(name) != nil})
		}
	}
	return v
}

func (v listed) where(kind kg.Kind, holds func(name string) bool) []ask.Name {
	return slices.DeleteFunc(slices.Clone(v[kind]), func(n ask.Name) bool { return !holds(n.Name) })
}

func (v listed) Find(kind kg.Kind, phrase string) []ask.Name {
	if i, found := builtIn().Lookup(phrase); found && kind == kg.KindDescriptor {
		return []ask.Name{{Name: builtIn().Descriptors[i].Name}}
	}
	key := names.Key(kind, phrase)
	return v.where(kind, func(name string) bool { return names.Key(kind, name) == key })
}

func (v listed) Containing(kind kg.Kind, phrase string) []ask.Name {
	return v.where(kind, func(name string) bool { return strings.Contains(" "+kg.Fold(name)+" ", " "+phrase+" ") })
}

func (listed) IsOrdinary(word string) bool { return word == "thursday" }

func (listed) Mend(word string) []string {
	return map[string][]string{
		"chardonay": {"chardonnay"}, "nior": {"nor", "noir"}, "wihtout": {"without"}, "spcy": {"spicy"}, "tame": {"tar", "tart"},
	}[word]
}

// hasWines knows that Barolo is only red Nebbiolo, and that Turkey has no Merlot.
func hasWines(f kg.WineFilter) bool {
	if slices.Contains(f.Region, "Barolo") {
		return len(f.Variety) == 0 && !slices.Contains(f.Style, kg.White)
	}
	return !slices.Contains(f.Country, "Turkey") || len(f.Variety) == 0
}
