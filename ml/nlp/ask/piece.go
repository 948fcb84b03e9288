package ask

import "github.com/winegraph/winegraph/kg"

// piece is items[from:to] of a question, with the part that they play.
type piece struct {
	role     role
	from, to int
	// condition is that of a roleCondition, or holds the facet of a roleAny, roleOther or roleShift.
	condition condition
	// wishes are what the condition would merely like.
	wishes []condition
	// opposite, if set, is what the condition becomes when negated: "not expensive" has a limit.
	opposite *condition
	// within names the regions that a place lies in.
	within []string
	order  kg.WineOrder
	// rises is the direction of a roleShift.
	rises bool
	// why explains a roleAside.
	why string
	// ranks marks a roleAside that names or notes may have: organic, but not birthday.
	ranks bool
}

type role uint8

const (
	roleUnknown   role = iota
	roleFiller         // please, wine, some
	roleAside          // understood, but nothing that a filter can hold: birthday
	roleCondition      // red, under $30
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
	roleLike           // similar to
	roleAlso           // also, too
	roleInstead        // instead
	roleWith           // with
	roleServing        // for, to go with
	roleOr
	roleAnd
	roleComma
	roleStop // but, a full stop
)

func (r role) negates() bool { return r == roleNot || r == roleDislike || r == roleWithout }
