// Package identity decides which node each record is about: a wine, winery or region that the
// graph has, or a new one, and whether a review repeats another.
package identity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/match"
	"github.com/winegraph/winegraph/kg/names"
)

// Entry is a cleaned record, with all that can be worked out before the graph is locked.
type Entry struct {
	Record *kg.Record
	Tags
	Predictions []kg.Prediction
	// WineID, if set, is the wine in the graph that the record is about.
	WineID kg.ID
	// Former is set if the record takes the place of a review or an offer. Review is that review.
	Former *Former
	Review *kg.Review
	// Seller is set if the record is an offer's.
	Seller string

	wineKey, fingerprint string
	// evidence has the record's statement, and facts what follows from that alone.
	evidence facts.Evidence
	facts    facts.Facts
	name     match.Name
	// staysWith is its Former wine, if that is still the one.
	staysWith *candidate
}

// Former is what a review or an offer said of its wine until now.
type Former struct {
	WineID      kg.ID
	Key, Stated string
}

// Replace makes the entry take the place of a review.
func (e *Entry) Replace(review *kg.Review) {
	e.Review, e.Former = review, &Former{review.WineID, review.Key, review.Stated}
}

// Tags are what the wheel and the analysers make of a record.
type Tags struct {
	kg.Reading
	// The IDs are sorted. StatedIDs are those of MentionIDs that came with the source.
	MentionIDs, LackIDs, StatedIDs, FoodIDs []kg.ID
	// Terms are the foods, and descriptors off the wheel, that the graph may not have yet.
	Terms []*kg.Term
}

// NewEntry works out a record's facts and keys.
func NewEntry(deriver *facts.Deriver, record *kg.Record, tags Tags) Entry {
	key, evidence := wineKey(&record.WineFacts), facts.Evidence{Statements: []kg.Statement{record.Statement()}}
	entry := Entry{Record: record, Tags: tags, wineKey: key, fingerprint: fingerprint(key, record), evidence: evidence}
	entry.derive(deriver)
	return entry
}

func (e *Entry) derive(deriver *facts.Deriver) {
	e.facts = deriver.Derive(e.evidence)
	e.name = match.NameOf(&e.facts)
}

// TitleKey is a review's Key.
func TitleKey(record *kg.Record) string { return wineKey(&record.WineFacts) }

// Fingerprint is the same for all records that might be one review.
func Fingerprint(record *kg.Record) string { return fingerprint(wineKey(&record.WineFacts), record) }

// keyVersion starts every key and fingerprint, so that a migration can tell which to work out again.
const keyVersion = "1:"

func wineKey(wine *kg.WineFacts) string {
	title := kg.Fold(wine.Title)
	if title == "" {
		title = wine.Title
	}
	return keyVersion + kg.Digest(title, numberText(wine.Vintage))
}

func fingerprint(wineKey string, record *kg.Record) string {
	if text := kg.Fold(record.Text); text != "" {
		return keyVersion + kg.Digest(wineKey, text)
	}
	score := ""
	if record.Score != nil {
		score = strconv.FormatFloat(*record.Score, 'g', -1, 64)
	}
	descriptors := kg.Fold(strings.Join(slices.Sorted(slices.Values(record.Descriptors)), " "))
	return keyVersion + kg.Digest(wineKey, record.Text, numberText(record.Points), score, descriptors)
}

func numberText(number *int) string {
	if number == nil {
		return ""
	}
	return strconv.Itoa(*number)
}

// NewTerm is the term for a name, of a kind whose name alone identifies it.
func NewTerm(kind kg.Kind, name string) *kg.Term {
	key := keyOf(kind, name)
	return &kg.Term{Identity: kg.Identity{ID: kg.MintID(kind, key)}, Kind: kind, Name: name, Key: key}
}

func keyOf(kind kg.Kind, name string) string {
	if kind == kg.KindWinery {
		return cmp.Or(match.WineryKey(name), name)
	}
	return cmp.Or(names.Key(kind, name), name)
}
