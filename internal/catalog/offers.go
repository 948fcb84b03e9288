package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// offerRow is a patch for one offer.
type offerRow struct {
	id    kg.ID
	patch kg.OfferPatch
	// wine, if set, is the wine in the graph that it is of.
	wine kg.ID
	// history, if set, takes the place of the offer's, where the row undoes a feed.
	history *kg.Offer
}

// newOfferRow takes the wine from a clean record, unless that has no title.
func newOfferRow(seller kg.ID, patch kg.OfferPatch, wine *kg.Record) offerRow {
	if wine.Title != "" {
		statement := wine.Statement()
		if patch.SKU != "" {
			statement.SKUs = kg.Distinct(append(slices.Clone(statement.SKUs), patch.SKU))
		}
		patch.Stated, patch.Fields = statement.Encode(), append(slices.Clip(patch.Fields), "stated")
	}
	return offerRow{id: identity.OfferID(seller, &patch.OfferFacts, wine), patch: patch}
}

func withdrawal(id kg.ID) offerRow {
	return offerRow{id: id, patch: kg.OfferPatch{OfferFacts: kg.OfferFacts{Withdrawn: true}, Fields: []string{"withdrawn"}}}
}

// offerOutcome is what became of a row. Offer is nil if there is none with its ID, and the row cannot make one.
type offerOutcome struct {
	offer *kg.Offer
	isNew bool
	// undo takes the row back.
	undo kg.OfferPatch
}

// shelf changes one seller's offers.
type shelf struct {
	*Service
	seller string
	// feed is the import that brings the changes, if there is one.
	feed kg.ID
}

// shelfPlan is what some rows come to.
type shelfPlan struct {
	outcomes []offerOutcome
	// described offers are new, or say something else of their wine. Of the patched, only the properties named in fields change.
	described, patched []*kg.Offer
	fields             []string
	wines              map[kg.ID]kg.ID
}

func (s shelf) plan(ctx context.Context, graph store.Reader, epoch int64, rows []offerRow) (*shelfPlan, error) {
	rates, err := s.Currency.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	ids := make([]kg.ID, len(rows))
	for i := range rows {
		ids[i] = rows[i].id
	}
	found, err := graph.OffersWithoutEdges(ctx, kg.Distinct(ids))
	if err != nil {
		return nil, err
	}
	plan, offers := &shelfPlan{fields: []string{"convertedPrice", "importId", "history"}, wines: map[kg.ID]kg.ID{}}, kg.ByNodeID(found)
	changed, isDescribed := map[kg.ID]*kg.Offer{}, map[kg.ID]bool{}
	for _, row := range rows {
		outcome := offerOutcome{offer: offers[row.id]}
		if outcome.offer == nil && (row.patch.Stated == "" || row.patch.Withdrawn) {
			plan.outcomes = append(plan.outcomes, outcome)
			continue
		}
		if outcome.offer == nil {
			// What a shop lists is in stock unless it says otherwise.
			outcome.offer, outcome.isNew = &kg.Offer{Identity: kg.Identity{ID: row.id}, OfferFacts: kg.OfferFacts{SKU: row.patch.SKU, InStock: true}}, true
			offers[row.id] = outcome.offer
		}
		offer, patch := outcome.offer, row.patch
		if patch.Price != nil && patch.Currency == "" {
			patch.Currency, patch.Fields = cmp.Or(offer.Currency, rates.Currency()), append(slices.Clip(patch.Fields), "currency")
		}
		outcome.undo = patch.Apply(offer)
		plan.outcomes = append(plan.outcomes, outcome)
		if len(outcome.undo.Fields) == 0 && row.history == nil && row.wine == "" {
			continue
		}
		s.remember(outcome, row.history)
		offer.ConvertedPrice, changed[offer.ID] = rates.Convert(offer.Price, offer.Currency), offer
		if row.wine != "" || slices.Contains(outcome.undo.Fields, "stated") || slices.Contains(outcome.undo.Fields, "description") {
			isDescribed[offer.ID], plan.wines[offer.ID] = true, row.wine
		} else {
			plan.fields = kg.Distinct(append(plan.fields, outcome.undo.Fields...))
		}
	}
	for _, row := range rows {
		if offer := changed[row.id]; offer != nil && isDescribed[row.id] {
			plan.described = append(plan.described, offer)
		} else if offer != nil {
			plan.patched = append(plan.patched, offer)
		}
		delete(changed, row.id)
	}
	return plan, nil
}

// remember notes in an offer how to undo the feed.
func (s shelf) remember(outcome offerOutcome, history *kg.Offer) {
	switch offer := outcome.offer; {
	case history != nil:
		offer.ImportID, offer.History = history.ImportID, history.History
	case s.feed != "":
		version := kg.OfferVersion{ImportID: offer.ImportID}
		if !outcome.isNew {
			version.Undo = &outcome.undo
		}
		offer.SetVersions(append(offer.Versions(), version))
		offer.ImportID = s.feed
	}
}

// upsert writes the rows. It returns an outcome for each, and how many wines are new.
func (s shelf) upsert(ctx context.Context, tx *store.Tx, rows []offerRow) (_ []offerOutcome, winesAdded int, _ error) {
	if len(rows) == 0 {
		return nil, 0, nil
	}
	plan, err := s.plan(ctx, tx.Reader, tx.Head.Epoch, rows)
	if err != nil {
		return nil, 0, err
	}
	if err := store.SetFields(ctx, tx, plan.patched, plan.fields...); err != nil {
		return nil, 0, err
	}
	if err := tx.Reprice(ctx, kg.IDsOf(plan.patched)); err != nil || len(plan.described) == 0 {
		return plan.outcomes, 0, err
	}
	joined, err := s.join(ctx, tx.Reader, tx.Head.Epoch, plan)
	if err != nil {
		return nil, 0, err
	}
	if err := s.Facts.Apply(ctx, tx, joined); err != nil {
		return nil, 0, err
	}
	return plan.outcomes, len(joined.Wines.Added), s.withdrawReplaced(ctx, tx, joined.Offers.Added)
}

// join finds the wine of each described offer, and tags its description.
func (s shelf) join(ctx context.Context, graph store.Reader, epoch int64, plan *shelfPlan) (*identity.Plan, error) {
	tagger, err := s.Tagging.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	deriver, err := s.Facts.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	stored, err := graph.Nodes(ctx, kg.KindOffer, kg.IDsOf(plan.described))
	if err != nil {
		return nil, err
	}
	before, entries := kg.ByNodeID(kg.NodesAs[*kg.Offer](stored)), make([]identity.Entry, len(plan.described))
	for i, offer := range plan.described {
		var record kg.Record
		statement, _ := kg.DecodeStatement(offer.Stated)
		record.SetStatement(statement)
		facts.BuiltIn().Complete(&record)
		var tags identity.Tags
		tags.MentionIDs, tags.Impression = tagger.Describe(offer.Description)
		entries[i] = identity.NewEntry(deriver, &record, tags)
		entries[i].Seller, entries[i].WineID = s.seller, plan.wines[offer.ID]
		if was := before[offer.ID]; was != nil {
			entries[i].Former = &identity.Former{WineID: was.WineID, Key: was.Key, Stated: was.Stated}
		}
	}
	planner, err := s.planner(ctx, graph, epoch, "", entries)
	if err != nil {
		return nil, err
	}
	for i, offer := range plan.described {
		planner.Offer(offer, &entries[i])
	}
	return &planner.Plan, nil
}

// withdrawReplaced keeps a shop that has no SKUs from offering a wine twice once it has respelled its title.
func (s shelf) withdrawReplaced(ctx context.Context, tx *store.Tx, added []*kg.Offer) error {
	replaced, err := tx.ReplacedOffers(ctx, kg.IDsOf(slices.DeleteFunc(slices.Clone(added), func(o *kg.Offer) bool { return o.SKU != "" })))
	if err != nil {
		return err
	}
	_, _, err = s.upsert(ctx, tx, withdrawals(replaced))
	return err
}

func withdrawals(ids []kg.ID) []offerRow {
	rows := make([]offerRow, len(ids))
	for i, id := range ids {
		rows[i] = withdrawal(id)
	}
	return rows
}

// sellerID is that of the seller with a name, whether or not the graph has it yet.
func sellerID(ctx context.Context, graph store.Reader, name string) (kg.ID, error) {
	if !strings.ContainsFunc(name, kg.IsWordRune) || len(name) > kg.MaxNameBytes {
		return "", kg.InvalidField("seller", "a seller's name needs a letter or a digit, and may have %d bytes", kg.MaxNameBytes)
	}
	current, err := graph.Current(ctx, identity.NewTerm(kg.KindSeller, name).ID)
	if err != nil {
		return "", err
	}
	return current[0], nil
}
