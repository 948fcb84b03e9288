package cypher

import (
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

const (
	// maxBuiltBytes bounds the estimate of what one statement's expressions build.
	maxBuiltBytes = 128 << 20
	// maxEstimateSteps bounds our own work, which grows with each level of nested loops.
	maxEstimateSteps = 500_000
)

// How to rewrite what is too large.
const (
	adviceLoop = "Turn the list into rows with UNWIND, and aggregate them with count, sum or collect; " +
		"or loop over a slice, such as list[..100], or over a range with small, constant ends"
	adviceReduce = "Let each step add to the accumulator without repeating it or a long list, or use UNWIND and collect"
	adviceValue  = "Return many rows in place of one large value: UNWIND the list, or shorten it with a slice, such as list[..100]"
)

// estimator reads a statement and works out the size of each value that it builds.
//
// Neo4j counts the memory of rows, sorts and aggregates, and fails a query that needs too much. It
// does not count what a comprehension, reduce, + or a function builds, nor can it interrupt them,
// and no setting changes that: such a value fills the heap and ends the JVM.
//
// It reads any tokens without complaint, since syntax is for Neo4j to judge.
type estimator struct {
	statement  statement
	parameters map[string]size
	variables  scope
	// rest is what remains to be read inside the current brackets.
	rest tokens
	// peak is the largest value built in the current column, and built the sum for those before it.
	peak, built float64
	loops       int
	steps       int
	err         error
}

type scope map[string]size

func (s scope) merge(other scope) {
	for name, value := range other {
		s[name] = join(s[name], value)
	}
}

// checkMemory refuses a statement whose expressions could fill Neo4j's heap.
func checkMemory(s statement, parameters map[string]any) error {
	e := &estimator{statement: s, parameters: map[string]size{}, variables: scope{}, rest: s.tokens}
	for name, value := range parameters {
		e.parameters[name] = sizeOfParameter(value)
	}
	e.query()
	return e.err
}

// build notes that the tokens from start up to the current one make a new value.
func (e *estimator) build(value size, start tokens, advice string) size {
	e.peak = max(e.peak, value.bytes)
	if fits := e.built+value.bytes <= maxBuiltBytes; !fits && e.err == nil { // NaN does not fit.
		first, last := start[0], start[len(start)-len(e.rest)-1]
		source := strings.Join(strings.Fields(e.statement.text[first.start:last.end]), " ")
		e.err = kg.Errorf(kg.LimitExceeded,
			"%s could build a value too large for Neo4j, which cannot limit the memory of one expression. %s",
			abridge(source, 120), advice)
	}
	return value
}

func (e *estimator) more() bool {
	if e.steps++; e.steps > maxEstimateSteps && e.err == nil {
		e.err = kg.Errorf(kg.LimitExceeded, "the statement nests too many loops to tell how much memory it needs. %s", adviceLoop)
	}
	return len(e.rest) > 0 && e.err == nil
}

func (e *estimator) next() token {
	t := e.rest.at(0)
	e.rest = e.rest[min(1, len(e.rest)):]
	return t
}

func (e *estimator) accept(texts ...string) bool {
	found := e.rest.at(0).is(texts...)
	if found {
		e.next()
	}
	return found
}

// enclosed moves past the brackets that open here, and returns what they hold.
func (e *estimator) enclosed() tokens {
	all, depth := e.rest, 0
	for e.more() {
		if t := e.next(); t.is("(", "[", "{") {
			depth++
		} else if t.is(")", "]", "}") {
			depth--
		}
		if depth == 0 {
			return all[1 : len(all)-len(e.rest)-1]
		}
	}
	return nil
}

// read applies a reader to other tokens, and then returns to the current ones.
func (e *estimator) read(ts tokens, reader func() size) size {
	rest := e.rest
	defer func() { e.rest = rest }()
	e.rest = ts
	return reader()
}

var clauseKeywords = []string{
	"MATCH", "OPTIONAL", "WITH", "RETURN", "UNWIND", "WHERE", "ORDER", "BY", "SKIP", "OFFSET", "LIMIT", "DISTINCT",
	"CALL", "YIELD", "UNION", "NEXT", "LET", "FOR", "FILTER", "WHEN", "THEN", "ELSE", "END", "AS", "IN",
}

// atKeyword is false for a variable that is named like a keyword.
func (e *estimator) atKeyword() bool {
	_, isVariable := e.variables[e.rest.at(0).text]
	return e.rest.at(0).is(clauseKeywords...) && !isVariable
}

// query reads clauses, and leaves the variables that they bind. Its result is their last column.
func (e *estimator) query() size {
	var (
		clause   token
		outer    = maps.Clone(e.variables)
		bound    = scope{} // A clause's names count from the next clause.
		branches = scope{} // What the earlier parts of a UNION or a WHEN have bound.
		returned size
	)
	for e.more() {
		if !e.atKeyword() {
			if value := e.column(clause, bound); clause.is("RETURN") {
				returned = join(returned, value)
			}
			continue
		}
		keyword := e.next()
		if keyword.is("DISTINCT") {
			continue
		}
		clause = keyword
		maps.Copy(e.variables, bound)
		clear(bound)
		switch {
		case clause.is("UNION", "WHEN", "ELSE"):
			branches.merge(e.variables)
			e.variables = maps.Clone(outer)
		case clause.is("NEXT"):
			e.variables.merge(branches)
			outer = maps.Clone(e.variables)
		}
		e.steps += len(e.variables) / 16
	}
	maps.Copy(e.variables, bound)
	e.variables.merge(branches)
	return returned
}

// column reads one expression of a clause, and binds its name if it has one.
func (e *estimator) column(clause token, bound scope) size {
	var name string
	if clause.is("LET", "FOR") && e.rest.at(1).is("=", "IN") {
		name, e.rest = e.rest[0].text, e.rest[2:]
	}
	value := e.anyExpression()
	if e.accept("AS") {
		name = e.next().text
	}
	if clause.is("UNWIND", "FOR") {
		value = value.part()
	}
	if name != "" {
		bound[name] = value
	}
	if e.loops == 0 {
		e.built, e.peak = e.built+e.peak, 0
	}
	return value
}

// subquery reads the body of COLLECT, COUNT or EXISTS, whose variables stay inside it.
func (e *estimator) subquery(body tokens) size {
	outer := e.variables
	defer func() { e.variables = outer }()
	e.variables = maps.Clone(outer)
	return e.read(body, e.query)
}

// rowsOf estimates how many rows a pattern or a subquery has. They are few if it starts from a
// loop's typical item, and does not go into a shared node and out again, as (r)-->(d)<--(other) does.
func (e *estimator) rowsOf(body tokens) float64 {
	hasUnion := slices.ContainsFunc(body, func(t token) bool { return t.is("UNION") })
	for i := len(body) - 1; i >= 0 && !hasUnion && !body[i].is("UNWIND", "MATCH", "CALL", "FOR", "}"); i-- {
		if !body[i].is("LIMIT") {
			continue
		}
		if limit := e.read(body[i+1:], e.expression); limit.exact {
			return limit.magnitude()
		}
	}
	var anchored, entered bool
	for i, t := range body {
		variable := e.variables[t.text]
		switch {
		case t.is("<") && body.at(i+1).is("-") && entered, t.is("UNION"):
			return manyItems
		case t.is(">") && body.at(i-1).is("-"):
			entered = true
		case t.is("UNWIND") && e.read(body[i+1:], e.expression).items > fewItems:
			return manyItems
		case t.isName() && variable.typical && body.at(i-1).is("(", "UNWIND", ":"):
			anchored = true
		}
	}
	if anchored {
		return fewItems
	}
	return manyItems
}
