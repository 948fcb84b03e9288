package ask

import "github.com/winegraph/winegraph/kg/index"

// Facts reads the text of a search, whose last word may be unfinished, for what it says of a wine.
// It also lists the descriptors that the text stands for.
func (p *Parser) Facts(q Question) (facts []index.Fact, descriptors []string) {
	s, err := p.newScanner(q)
	if err != nil {
		return nil, nil // The search has lower limits, and refuses it.
	}
	pieces := s.scanAll(true)
	var optional []index.Fact
	for i, p := range pieces {
		fact := index.Fact{Start: s.items[p.from].start, End: s.items[p.to-1].end, Wines: q.Graph.AllWines()}
		switch p.role {
		case roleWine, rolePraise, roleOrder:
			optional = append(optional, fact)
		case roleCondition:
			if i > 0 && pieces[i-1].role.negates() {
				fact.Start, p = s.items[pieces[i-1].from].start, p.negation()
			}
			c := p.condition
			fact.Wines, fact.Name = s.wines(fact.Wines, c), p.name
			fact.Identifies = c.identifies() || c.facet.isQuantity() && !c.vague
			if facts = append(facts, fact); c.facet == facetDescriptor && !c.negated {
				descriptors = append(descriptors, c.names...)
			}
		}
	}
	if facts == nil {
		return nil, nil
	}
	return append(facts, optional...), descriptors
}
