package curation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// RenameTerm gives a winery, region, variety, taster or publication another name. The old one becomes an alias.
func (s *Service) RenameTerm(ctx context.Context, r Request, id kg.ID, name string) (Done, error) {
	if slices.Contains([]kg.Kind{kg.KindDescriptor, kg.KindSubcategory, kg.KindCategory, kg.KindFood}, id.Kind()) {
		return Done{}, kg.InvalidField("id", "a %s is named by the wheel, and the next tagging would name it so again; change the wheel's file", noun(id))
	}
	isText := utf8.ValidString(name)
	if name = cell.Squeeze(name); !isText || len(name) > kg.MaxNameBytes || !strings.ContainsFunc(name, kg.IsWordRune) {
		return Done{}, kg.InvalidField("name", "a name has a letter or a digit, and up to %d bytes of UTF-8", kg.MaxNameBytes)
	}
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		term, err := e.state(ctx, id, kg.KindWinery, kg.KindRegion, kg.KindVariety, kg.KindTaster, kg.KindPublication)
		if err != nil {
			return nil, err
		}
		deriver, err := e.deriver(ctx)
		if err != nil {
			return nil, err
		}
		term.ReviewIDs = nil
		renamed, err := identity.Renamed(ctx, e.tx, deriver, term, name)
		if err != nil {
			return nil, err
		}
		b := before{Node: term, NameIDs: kg.Without(renamed.FormerIDs, term.FormerIDs...)}
		return b.curation(kg.ActionRenameTerm, fmt.Sprintf("Renamed the %s %s to %s", noun(id), named(term), named(renamed))), e.restore(ctx, renamed)
	})
}
