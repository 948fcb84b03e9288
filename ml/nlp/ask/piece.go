package ask

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// piece is items[from:to] of a question, with the part that they play.
type piece struct {
	role     role
	from, to int
	// condition is that of a roleCondition, or holds the facet of a roleAny, roleOther or roleShift.
	condition condition
	// usual are conditions that yield to what the asker says, and wishes what it would merely like.
	usual, wishes []condition
	// opposite, if set, is what it becomes when negated: "not expensive" has a limit.
	opposite *piece
	// line is its place in a list. Of two foods or occasions, the earlier decides.
	line  int
	order kg.WineOrder
	// rises is the direction of a roleShift.
	rises bool
	// place is that of the gazetteer, and within names the regions that it lies in.
	place  *gazetteer.Place
	within []string
	// name has the words of a wine's or a winery's name.
	name []string
}

type role uint8

const (
	roleUnknown   role = iota
	roleFiller         // please, some
	roleWine           // wine, bottle: fillers that show what the talk is of
	roleAside          // understood, but nothing that a filter can hold: mother
	roleEveryday       // an aside that may be part of a name: house
	roleForeign        // para, avec
	roleCondition      // red, under $30
	roleOccasion       // sangria, gift: it has only usual conditions and wishes
	roleOrder          // cheapest
	rolePraise         // good, nice
	roleShift          // cheaper
	roleAny            // any price
	roleOther          // a different grape
	roleToo            // too: a complaint, unless it is negated
	roleReset          // start over
	roleNot            // not, no
	roleDislike        // don't, never: they reach over an unknown verb
	roleWithout        // without, except: they reach over "and"
	roleFree           // the "free" of "oak-free"
	roleRelax          // don't mind
	roleAlso           // also, too
	roleInstead        // instead
	roleWith           // with
	roleServing        // for, to go with
	roleEach           // apiece
	roleTotal          // altogether
	roleOr
	roleAnd
	roleComma
	roleStop // but, a full stop
)

func (r role) negates() bool { return r == roleNot || r == roleDislike || r == roleWithout }

func (r role) isFiller() bool { return r == roleFiller || r == roleWine }

func (r role) isAside() bool { return r == roleAside || r == roleEveryday || r == roleForeign }

func conditionPiece(c condition) piece { return piece{role: roleCondition, condition: c} }

// as keeps only its place in the question.
func (p piece) as(r role) piece { return piece{role: r, from: p.from, to: p.to} }

func (p piece) negation() piece {
	negated := conditionPiece(p.condition.negation())
	if p.opposite != nil {
		negated = *p.opposite
	}
	negated.from, negated.to, negated.condition.typed = p.from, p.to, p.condition.typed
	return negated
}

// isSubject is true of a piece that says which wine it is, or of which year.
func (p piece) isSubject() bool {
	c := p.condition
	return p.role == roleCondition && (c.identifies() || c.facet == facetVintage && c.bounds.Eq != nil)
}

func (p piece) isTaste() bool { return p.role == roleCondition && p.condition.facet.isTaste() }

func (p piece) isFood() bool { return p.role == roleCondition && p.condition.facet == facetFood }
