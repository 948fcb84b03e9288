package customers

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
)

// Event is an interaction as a shop tells it. It names its wine by WineID, or else by SKU.
type Event struct {
	Customer string
	WineID   kg.ID
	// Seller says whose SKU it is, and may be empty.
	SKU, Seller string
	// Kind may be empty if there is a Rating.
	Kind   kg.InteractionKind
	Rating *float64
	// Date is zero if it is unknown.
	Date time.Time

	// source and line say where it came from.
	source string
	line   int
}

// clockSlack allows for time zones that a date does not state.
const clockSlack = 24 * time.Hour

// clean trims the event's texts, and checks all but its wine.
func (e *Event) clean() (err error) {
	if e.Customer, err = cleanKey(e.Customer); err != nil {
		return err
	}
	e.SKU, e.Date = strings.TrimSpace(e.SKU), e.Date.UTC()
	if e.Rating != nil {
		e.Kind = cmp.Or(e.Kind, kg.RatingEvent)
	}
	switch {
	case e.Kind == "":
		return kg.InvalidField("kind", "it has neither a kind nor a rating")
	case e.Kind == kg.RatingEvent && e.Rating == nil:
		return kg.InvalidField("rating", "it is a RATING with no rating")
	case e.Rating != nil && !(*e.Rating >= 0 && *e.Rating <= kg.TopRating):
		return kg.InvalidField("rating", "a rating is from 0 to %d", kg.TopRating)
	case time.Until(e.Date) > clockSlack:
		return kg.InvalidField("date", "its date is in the future")
	}
	return nil
}

func cleanKey(key string) (string, error) {
	if key = strings.TrimSpace(key); key == "" || len(key) > kg.MaxCustomerKeyBytes || !utf8.ValidString(key) {
		return "", kg.InvalidField("customer", "a customer is an ID of 1 to %d bytes of text", kg.MaxCustomerKeyBytes)
	}
	return key, nil
}

// wineFinder gives events the current IDs of their wines.
type wineFinder struct {
	view  *mirror.View
	bySKU map[[2]string][]kg.ID
}

func newWineFinder(view *mirror.View) *wineFinder { return &wineFinder{view, map[[2]string][]kg.ID{}} }

func (f *wineFinder) find(e *Event) (err error) {
	if e.WineID != "" {
		if f.view.KindOf(e.WineID) != kg.KindWine {
			return &kg.Error{Code: kg.NotFound, Field: "wine", Message: fmt.Sprintf("there is no wine with the ID %.80q", e.WineID)}
		}
		e.WineID = f.view.Current(e.WineID)
		return nil
	}
	if e.SKU == "" {
		return kg.InvalidField("sku", "it names no wine, by SKU or by ID")
	}
	wines, known := f.bySKU[[2]string{e.Seller, e.SKU}]
	if !known {
		if wines, err = f.winesOf(e.Seller, e.SKU); err != nil {
			return err
		}
		f.bySKU[[2]string{e.Seller, e.SKU}] = wines
	}
	switch len(wines) {
	case 0:
		return &kg.Error{Code: kg.NotFound, Field: "sku", Message: fmt.Sprintf("no wine or offer has the SKU %.80q", e.SKU)}
	case 1:
		e.WineID = wines[0]
		return nil
	}
	return kg.InvalidField("sku", "%d wines have the SKU %.80q; name the seller, or give the wine's ID", len(wines), e.SKU)
}

func (f *wineFinder) winesOf(seller, sku string) ([]kg.ID, error) {
	if seller == "" {
		return f.view.WinesOfSKU(sku, ""), nil
	}
	if found := f.view.Resolve(kg.KindSeller, seller); len(found) == 1 {
		return f.view.WinesOfSKU(sku, found[0].ID), nil
	}
	return nil, &kg.Error{Code: kg.NotFound, Field: "seller", Message: fmt.Sprintf("there is no seller named %.80q", seller)}
}

// byCustomer groups events, and keeps their order.
type byCustomer struct {
	groups [][]Event
	places map[string]int
}

func (b *byCustomer) add(e Event) {
	place, seen := b.places[e.Customer]
	if !seen {
		if b.places == nil {
			b.places = map[string]int{}
		}
		place, b.places[e.Customer] = len(b.groups), len(b.groups)
		b.groups = append(b.groups, nil)
	}
	b.groups[place] = append(b.groups[place], e)
}
