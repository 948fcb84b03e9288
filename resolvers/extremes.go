package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/notes"
	"github.com/winegraph/winegraph/kg"
)

type senseExtremeResolver struct{}

func (*Resolver) SenseExtreme() graph.SenseExtremeResolver { return senseExtremeResolver{} }

func (senseExtremeResolver) Node(_ context.Context, extreme *notes.Extreme) (kg.AnyTerm, error) {
	term, _ := extreme.Node.(kg.AnyTerm)
	return term, nil
}
