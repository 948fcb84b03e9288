package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// ImageServices make prompts and images.
type ImageServices struct{}

// imageDocuments reads prompts and images, and nothing for another kind.
func (r *Resolver) imageDocuments(context.Context, kg.Kind, []kg.ID) ([]kg.Node, error) {
	return nil, nil
}
