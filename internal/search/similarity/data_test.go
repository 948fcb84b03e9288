package similarity

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/analysis/inmemory"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func newTagger() *tagging.Tagger {
	return tagging.NewTagger(wheel.Default(), tagging.NewAnalysers(senses.Default()))
}

func readShared(t testing.TB, name string) []kg.Record {
	corpus, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/"+name)}, ingest.Options{})
	require.NoError(t, err)
	return corpus.Records
}

// wellKnown has the words of a wine's title, and a pattern for the titles that may be served in its place. Model-written.
var wellKnown = [][2]string{
	{"d'Esclans Rosé", `Rosé.*Provence`}, {"Chablis Les Clos", `Grand Cru \(Chablis`}, {"Krug Rosé Champagne", `Rosé.*Champagne`},
	{"Krug Grande Cuvée", `Champagne`}, {"Taylor Fladgate Vintage Port", `Vintage.*Port`}, {"20-Years-Old Tawny", `Tawny|Colheita`},
	{"Fino (Jerez)", `Fino|Manzanilla`}, {"Pedro Ximénez (Jerez)", `Pedro Xim|PX`}, {"Suduiraut Sauternes", `Sauternes|Barsac`},
	{"Vietti Barolo", `Barolo`}, {"Produttori Barbaresco", `Barbaresco|Barolo`}, {"Rioja Alta Gran Reserva", `Gran Reserva.*Rioja`},
	{"Cáceres Crianza", `Crianza.*Rioja`}, {"Loosen Kabinett", `Kabinett.*Mosel`}, {"Prüm Auslese", `Auslese.*Mosel`},
	{"Mondavi Cabernet (Napa", `Cabernet Sauvignon`}, {"Nino Franco Prosecco", `Prosecco|Valdobbiadene`},
	{"Cheval Blanc Saint-Émilion", `Saint-Émilion|Pomerol`}, {"Biondi Santi Brunello", `Brunello`}, {"Fontodi Chianti Classico", `Chianti Classico`},
	{"Sassicaia", `Bolgheri|Toscana`}, {"Masi Amarone", `Amarone`}, {"Beaucastel White", `White.*Châteauneuf|Blanc.*Châteauneuf`},
	{"Guigal Côte Rôtie", `Côte Rôtie|Hermitage`}, {"Jadot Gevrey", `Chambertin|Premier Cru \((Nuits|Vosne|Chambolle|Morey)`}, {"Bouchard Meursault", `Meursault|Montrachet`},
	{"Duboeuf Morgon", `Morgon`}, {"Jolivet Sancerre", `Sancerre|Pouilly-Fumé`}, {"Muscadet Sèvre", `Muscadet`},
	{"Cloudy Bay Sauvignon", `Sauvignon.*(Marlborough|Awatere|Wairau)`}, {"Trimbach Gewurztraminer", `Gew.rztraminer.*Alsace`},
	{"Pichler Grüner Smaragd", `Smaragd Grüner`}, {"Penfolds Shiraz", `Shiraz`}, {"Catena Malbec", `Malbec|Mendoza`},
	{"Ridge York Creek Zinfandel", `Zinfandel`}, {"Pinot Noir (Willamette", `Pinot Noir`}, {"Freixenet", `Cava`},
	{"Royal Tokaji Aszú", `Asz`}, {"Albariño (Rías Baixas)", `Albariño`}, {"Moscato d'Asti", `Moscato`},
	{"Lambrusco di Sorbara", `Lambrusco`}, {"Assyrtiko (Santorini)", `Santorini`},
}

func TestRealWines(t *testing.T) {
	records, tagger := readShared(t, "wine-enthusiast.csv.gz"), newTagger()
	g := inmemory.New(records, tagger)
	wines, byID, all := g.Plan.Wines.Added, kg.ByNodeID(g.Plan.Wines.Added), g.AllWines()

	t.Run("well-known wines get their peers", func(t *testing.T) {
		for _, known := range wellKnown {
			i := slices.IndexFunc(wines, func(w *kg.Wine) bool {
				return !slices.ContainsFunc(strings.Fields(known[0]), func(word string) bool { return !strings.Contains(w.Title, word) })
			})
			if !assert.GreaterOrEqual(t, i, 0, known[0]) {
				continue
			}
			var wineries []kg.ID
			for _, like := range all.Similar(wines[i].ID, 5, index.Options{}, nil) {
				assert.Regexp(t, known[1], byID[like.ID].Title, wines[i].Title)
				assert.Equal(t, wines[i].Style, byID[like.ID].Style, wines[i].Title)
				wineries = append(wineries, byID[like.ID].WineryID)
			}
			assert.GreaterOrEqual(t, len(kg.Distinct(wineries)), 3, wines[i].Title)
			assert.NotEqual(t, wines[i].RegionID, byID[all.Similar(wines[i].ID, 1, index.Options{OtherPlaces: true}, nil)[0].ID].RegionID, wines[i].Title)
			assert.NotEqual(t, wines[i].VarietyIDs, byID[all.Similar(wines[i].ID, 1, index.Options{OtherGrapes: true}, nil)[0].ID].VarietyIDs, wines[i].Title)
		}
	})

	t.Run("nearly every wine has five neighbours of its style", func(t *testing.T) {
		critics := map[kg.ID]kg.ID{}
		for _, review := range g.Plan.Reviews.Added {
			critics[review.WineID] = review.TasterID
		}
		// Each critic covers some regions, so any wine of the same place is likely to be theirs too.
		inPlace, byCriticInPlace := map[kg.ID]float64{}, map[[2]kg.ID]float64{}
		for _, wine := range wines {
			inPlace[wine.RegionID]++
			byCriticInPlace[[2]kg.ID{wine.RegionID, critics[wine.ID]}]++
		}
		var asked, ofStyle, signed, bySameCritic, byChance float64
		for some := range slices.Chunk(wines, 10) {
			own, alike := some[0], 0
			for _, like := range all.Similar(own.ID, 5, index.Options{}, nil) {
				if own.Style != "" && byID[like.ID].Style == own.Style {
					alike++
				}
				if critics[own.ID] != "" {
					byChance += byCriticInPlace[[2]kg.ID{own.RegionID, critics[own.ID]}] / inPlace[own.RegionID]
					if signed++; critics[like.ID] == critics[own.ID] {
						bySameCritic++
					}
				}
			}
			asked, ofStyle = asked+1, ofStyle+float64(alike/5)
		}
		t.Logf("five of their style: %.4f of %.0f wines; by the same critic: %.3f, and %.3f of any wines of the place",
			ofStyle/asked, asked, bySameCritic/signed, byChance/signed)
		assert.Less(t, bySameCritic/signed, byChance/signed+0.1)
		assert.GreaterOrEqual(t, ofStyle/asked, 0.99)
	})

	t.Run("other vintages are found more often than by words", func(t *testing.T) {
		weights := Learn(g.Snapshot, slices.DeleteFunc(g.Pairs(), func(p index.Pair) bool { return setOf(p.Group) != trainingSet }))
		builtIn := kg.BuiltInWeights()
		assert.InDeltaSlice(t, builtIn[:], weights[:], 0.3, "the built-in weights are those learned here")
		found := newTrial(records, g, tagger).run(t.Context(), weights, func(cuvee kg.ID) bool { return setOf(cuvee) == validationSet })
		assert.Greater(t, found.queries, 1000)
		assert.Greater(t, found.similar, 1.1*found.oneText)
	})
}
