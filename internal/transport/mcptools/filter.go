package mcptools

import (
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// filter is the part of kg.WineFilter that a model needs, flat so that it is hard to get wrong.
type filter struct {
	Regions         []string   `json:"regions,omitempty" jsonschema:"any of these countries or regions, with all within them"`
	ExceptRegions   []string   `json:"exceptRegions,omitempty"`
	Varieties       []string   `json:"varieties,omitempty" jsonschema:"any of these grapes"`
	ExceptVarieties []string   `json:"exceptVarieties,omitempty"`
	Tasters         []string   `json:"tasters,omitempty" jsonschema:"reviewed by any of these"`
	Wineries        []string   `json:"wineries,omitempty"`
	Styles          []kg.Style `json:"styles,omitempty"`
	Descriptors     []string   `json:"descriptors,omitempty" jsonschema:"all of these aromas, flavours or textures, such as cherry"`
	NotDescriptors  []string   `json:"notDescriptors,omitempty" jsonschema:"none of these"`
	Foods           []string   `json:"foods,omitempty" jsonschema:"recommended with any of these"`
	MinPoints       *float64   `json:"minPoints,omitempty"`
	MaxPoints       *float64   `json:"maxPoints,omitempty"`
	MinPrice        *float64   `json:"minPrice,omitempty"`
	MaxPrice        *float64   `json:"maxPrice,omitempty"`
	EarliestVintage *float64   `json:"earliestVintage,omitempty"`
	LatestVintage   *float64   `json:"latestVintage,omitempty"`
}

// wines refuses a name that the graph does not have. A filter would quietly match nothing, or
// exclude nothing, and the model would report that as a finding.
func (f filter) wines(view *mirror.View) (*kg.WineFilter, error) {
	for _, list := range []struct {
		names []string
		kinds []kg.Kind
	}{
		{append(f.Regions, f.ExceptRegions...), []kg.Kind{kg.KindRegion}},
		{append(f.Descriptors, f.NotDescriptors...), []kg.Kind{kg.KindDescriptor, kg.KindSubcategory, kg.KindCategory}},
		{f.Tasters, []kg.Kind{kg.KindTaster}},
		{append(f.Varieties, f.ExceptVarieties...), []kg.Kind{kg.KindVariety}},
		{f.Wineries, []kg.Kind{kg.KindWinery}},
		{f.Foods, []kg.Kind{kg.KindFood}},
	} {
		for _, name := range list.names {
			if err := checkName(view, name, list.kinds...); err != nil {
				return nil, err
			}
		}
	}
	wines := &kg.WineFilter{
		Region: f.Regions, Variety: f.Varieties, Winery: f.Wineries, Style: f.Styles, Food: f.Foods, Taster: f.Tasters,
		Descriptors: &kg.DescriptorFilter{All: f.Descriptors, None: f.NotDescriptors},
		Points:      between(f.MinPoints, f.MaxPoints), Price: between(f.MinPrice, f.MaxPrice),
		Vintage: between(f.EarliestVintage, f.LatestVintage),
	}
	if len(f.ExceptRegions) > 0 {
		wines.And = append(wines.And, kg.WineFilter{Not: &kg.WineFilter{Region: f.ExceptRegions}})
	}
	if len(f.ExceptVarieties) > 0 {
		wines.And = append(wines.And, kg.WineFilter{Not: &kg.WineFilter{Variety: f.ExceptVarieties}})
	}
	return wines, nil
}

func (f filter) selectWines(view *mirror.View) (*index.Selection, error) {
	wines, err := f.wines(view)
	if err != nil {
		return nil, err
	}
	return view.Wines(wines)
}

func between(least, most *float64) *kg.Range {
	if least == nil && most == nil {
		return nil
	}
	return &kg.Range{Gte: least, Lte: most}
}

func checkName(view *mirror.View, name string, kinds ...kg.Kind) error {
	for _, kind := range kinds {
		if len(view.Resolve(kind, name)) > 0 {
			return nil
		}
	}
	near, _ := view.AllWines().Suggest(name, kinds, 5) // without suggestions, the refusal stands all the same
	if len(near) == 0 {
		return kg.Errorf(kg.NotFound, "the graph has no %s named %.80q; find_names looks among the other kinds", kinds[0], name)
	}
	labels := make([]string, len(near))
	for i, suggestion := range near {
		labels[i] = suggestion.Term.Name
	}
	return kg.Errorf(kg.NotFound, "the graph has no %s named %.80q; the nearest are %q", kinds[0], name, labels)
}
