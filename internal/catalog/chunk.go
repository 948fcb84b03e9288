package catalog

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// chunk is a stretch of a file.
type chunk struct {
	// prepared has its reviews and listings, and positions says where in the file each is.
	*prepared
	positions []position
	offers    []feedRow

	rejections, warnings, skips []kg.RowNote
	rows, warned, size          int
	fraction                    float64
}

type position struct {
	kg.RowNote
	// isExtra marks a review whose row is counted as an offer, or as another review.
	isExtra bool
}

func newChunk() chunk { return chunk{prepared: &prepared{}} }

func (c *chunk) take(row ingest.Row, seller kg.ID) {
	at := func(cause string) kg.RowNote { return kg.RowNote{Source: row.Source, Line: row.Line, Cause: cause} }
	c.rows++
	switch {
	case row.Rejection != "":
		c.rejections = append(c.rejections, at(row.Rejection))
		return
	case row.Skip != "":
		c.skips = append(c.skips, at(row.Skip))
		return
	case row.Offer != nil:
		c.offers, c.size = append(c.offers, feedRow{newOfferRow(seller, *row.Offer, &row.Record), at("")}), c.size+len(row.Offer.Description)
	}
	for _, warning := range row.Warnings {
		c.warnings = append(c.warnings, at(warning))
	}
	c.warned += min(len(row.Warnings), 1)
	for i, record := range append([]kg.Record{row.Record}, row.MoreReviews...) {
		if row.Offer == nil || record.IsReview() && !row.Offer.Withdrawn {
			c.records, c.positions = append(c.records, record), append(c.positions, position{at(""), i > 0 || row.Offer != nil})
			c.size += len(record.Text) + 32*len(record.Descriptors)
		}
	}
}
