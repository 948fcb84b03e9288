// Package sample holds what winegraph serves until it is given real reviews. The regions and grapes are
// real; the wineries, critics, notes, scores, shop and customers are invented.
package sample

import (
	_ "embed"
	"fmt"

	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
)

// Name is the file name under which the main file is imported.
const Name = "winegraph-sample.csv"

// Publication marks every review of the main file.
const Publication = "winegraph sample"

// Seller is the shop.
const Seller = "Sample Wine Shop"

var (
	//go:embed reviews.csv
	reviews string
	//go:embed other-critics.csv
	otherCritics string
	//go:embed shop.csv
	shop string
)

// CSV is the main file, in the Kaggle layout with a publication and a date.
func CSV() []byte { return []byte(reviews) }

// File is one to import, as a shop's feed if it has a Seller.
type File struct{ Name, Seller, Content string }

// Files lists the main file, reviews of some of its wines under other spellings, and the shop's feed.
func Files() []File {
	return []File{{Name, "", reviews}, {"winegraph-sample-critics.csv", "", otherCritics}, {"winegraph-sample-shop.csv", Seller, shop}}
}

// Purchases are by the customers sample-1 to sample-8, in the shop.
func Purchases() (events []customers.Event) {
	for n, products := range [][]int{{1, 3, 8}, {1, 3, 6}, {3, 8, 11}, {7, 11}, {4, 5, 10}, {5, 9, 10}, {4, 6, 9}, {5, 12}} {
		for _, product := range products {
			events = append(events, customers.Event{Customer: fmt.Sprint("sample-", n+1), Seller: Seller, SKU: fmt.Sprintf("S-%02d", product), Kind: kg.PurchaseEvent})
		}
	}
	return events
}
