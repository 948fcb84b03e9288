package model

import (
	"context"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Connection is a Relay connection. It sorts and loads only if the query asks for what needs that.
type Connection[N kg.Node] struct {
	TotalCount int
	page       func() (kg.Page, error)
	load       Load[N]
	// owner is the ID that a node is listed under, where that is not its own.
	owner func(N) kg.ID
}

// Load returns nodes in the order of their IDs, without those that have vanished.
type Load[N kg.Node] func(context.Context, []kg.ID) ([]N, error)

// NewConnection lists a page that is at hand.
func NewConnection[N kg.Node](page kg.Page, load Load[N]) *Connection[N] {
	return &Connection[N]{TotalCount: page.Total, page: func() (kg.Page, error) { return page, nil }, load: load}
}

// Select lists a window of a selection.
func Select[N kg.Node](sel *index.Selection, order *kg.Order, window kg.Window, load Load[N]) (*Connection[N], error) {
	if _, _, err := window.Size(); err != nil {
		return nil, err
	}
	page := sync.OnceValues(func() (kg.Page, error) { return sel.Page(order, window) })
	return &Connection[N]{TotalCount: sel.Count(), page: page, load: load}, nil
}

// ListedUnder says which ID of the page each loaded node stands for.
func (c *Connection[N]) ListedUnder(owner func(N) kg.ID) { c.owner = owner }

// Nodes loads the page.
func (c *Connection[N]) Nodes(ctx context.Context) ([]N, error) {
	page, err := c.page()
	if err != nil {
		return nil, err
	}
	return c.load(ctx, page.IDs)
}

// Edge is a node with its cursor.
type Edge[N kg.Node] struct {
	Node     N
	cursor   func(int) string
	position int
}

// Cursor is the node's place in the list.
func (e *Edge[N]) Cursor() string { return e.cursor(e.position) }

// Edges loads the page.
func (c *Connection[N]) Edges(ctx context.Context) ([]Edge[N], error) {
	nodes, err := c.Nodes(ctx)
	if err != nil {
		return nil, err
	}
	page, _ := c.page()
	owner := c.owner
	if owner == nil {
		owner = N.NodeID
	}
	edges := make([]Edge[N], 0, len(nodes))
	for position, id := range page.IDs {
		if n := len(edges); n < len(nodes) && owner(nodes[n]) == id {
			edges = append(edges, Edge[N]{nodes[n], page.Cursor, position})
		}
	}
	return edges, nil
}

// PageInfo describes a page.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// PageInfo describes the page.
func (c *Connection[N]) PageInfo() (*PageInfo, error) {
	page, err := c.page()
	info := &PageInfo{HasNextPage: page.HasNext, HasPreviousPage: page.HasPrevious}
	if len(page.IDs) > 0 {
		info.StartCursor, info.EndCursor = new(page.Cursor(0)), new(page.Cursor(len(page.IDs)-1))
	}
	return info, err
}

// WineConnection also has facets and statistics.
type WineConnection struct {
	*Connection[*kg.Wine]
	Facets *Facets
}

// ReviewConnection also has statistics.
type ReviewConnection struct {
	*Connection[*kg.Review]
	Selection *index.Selection
}

// The other connections, and the edges of all, under the names that the schema binds to.
type (
	WineEdge              = Edge[*kg.Wine]
	ReviewEdge            = Edge[*kg.Review]
	OfferConnection       = Connection[*kg.Offer]
	OfferEdge             = Edge[*kg.Offer]
	SellerConnection      = Connection[*kg.Seller]
	SellerEdge            = Edge[*kg.Seller]
	WineryConnection      = Connection[*kg.Winery]
	WineryEdge            = Edge[*kg.Winery]
	RegionConnection      = Connection[*kg.Region]
	RegionEdge            = Edge[*kg.Region]
	VarietyConnection     = Connection[*kg.Variety]
	VarietyEdge           = Edge[*kg.Variety]
	TasterConnection      = Connection[*kg.Taster]
	TasterEdge            = Edge[*kg.Taster]
	PublicationConnection = Connection[*kg.Publication]
	PublicationEdge       = Edge[*kg.Publication]
	FoodConnection        = Connection[*kg.Food]
	FoodEdge              = Edge[*kg.Food]
	DescriptorConnection  = Connection[*kg.Descriptor]
	DescriptorEdge        = Edge[*kg.Descriptor]
	SubcategoryConnection = Connection[*kg.Subcategory]
	SubcategoryEdge       = Edge[*kg.Subcategory]
	CategoryConnection    = Connection[*kg.Category]
	CategoryEdge          = Edge[*kg.Category]
	PredictionConnection  = Connection[*kg.Prediction]
	PredictionEdge        = Edge[*kg.Prediction]
	ModelConnection       = Connection[*kg.Model]
	ModelEdge             = Edge[*kg.Model]
	ImportConnection      = Connection[*kg.Import]
	ImportEdge            = Edge[*kg.Import]
	CurationConnection    = Connection[*kg.Curation]
	CurationEdge          = Edge[*kg.Curation]
	PromptConnection      = Connection[*kg.Prompt]
	PromptEdge            = Edge[*kg.Prompt]
	ImageConnection       = Connection[*kg.Image]
	ImageEdge             = Edge[*kg.Image]
	JobConnection         = Connection[*kg.Job]
	JobEdge               = Edge[*kg.Job]
)
