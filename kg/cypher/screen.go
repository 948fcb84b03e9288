package cypher

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

// mode is the keyword that a statement begins with, if it asks for its plan.
type mode string

const (
	modeRun     mode = ""
	modeExplain mode = "EXPLAIN"
	modeProfile mode = "PROFILE"
)

// maxNesting keeps Neo4j's recursive parser, which no timeout interrupts, off absurd input.
const maxNesting = 64

// statement has passed the screen. Its text is without the mode's keyword.
type statement struct {
	mode   mode
	text   string
	tokens tokens
}

// screen refuses what a plan would not show. Neo4j plans a subquery inside CASE or a list
// comprehension as part of the expression, so LOAD CSV or a procedure there is no operator;
// nor is a function anywhere.
func screen(text string) (statement, error) {
	if len(text) > MaxStatementBytes {
		return statement{}, kg.Errorf(kg.LimitExceeded,
			"the statement has %d bytes, and the limit is %d; pass long lists as parameters", len(text), MaxStatementBytes)
	}
	if !utf8.ValidString(text) {
		return statement{}, kg.InvalidField("statement", "the statement is not UTF-8 text")
	}
	text = strings.TrimPrefix(text, "\ufeff")
	all, err := tokenize(text)
	if err != nil {
		return statement{}, err
	}
	s := statement{mode: modeRun, text: text, tokens: all}
	if first := all.at(0); first.is(string(modeExplain), string(modeProfile)) {
		s.mode, s.tokens = mode(strings.ToUpper(first.text)), all[1:]
		s.text = text[:first.start] + strings.Repeat(" ", len(first.text)) + text[first.end:]
	}
	if err := checkShape(s.tokens); err != nil {
		return statement{}, err
	}
	for i := range s.tokens {
		if err := screenClause(s.tokens, i); err != nil {
			return statement{}, err
		}
		if name := s.tokens.calledName(i); name != "" && !isAllowedProcedure(name) && !isAllowedFunction(name) {
			return statement{}, refusedCall(name)
		}
	}
	return s, nil
}

func checkShape(ts tokens) error {
	body := 0
	if ts.at(0).is("CYPHER") && ts.at(1).is("5", "25") {
		body = 2
	}
	switch first := ts.at(body); {
	case first.kind == 0 || first.is(";"):
		return kg.InvalidField("statement", "the statement is empty")
	case first.is("CYPHER", "EXPLAIN", "PROFILE") || ts.at(body+1).is("="):
		return refusal("only EXPLAIN or PROFILE, then CYPHER 5 or CYPHER 25, may stand before the query")
	}
	depth := 0
	for i, t := range ts {
		switch {
		case t.is(";") && i != len(ts)-1:
			return kg.InvalidField("statement", "send one statement at a time")
		case t.is("(", "[", "{"):
			if depth++; depth > maxNesting {
				return kg.Errorf(kg.LimitExceeded, "the statement nests more than %d brackets", maxNesting)
			}
		case t.is(")", "]", "}"):
			depth--
		}
	}
	return nil
}

// screenClause looks for two keywords in a row that no honest query has.
func screenClause(ts tokens, i int) error {
	this, next := ts[i], ts.at(i+1)
	// By suffix, in case Neo4j ends a number or a name before we do.
	endsWith := func(keyword string) bool {
		return this.kind == word && strings.HasSuffix(strings.ToUpper(this.text), keyword)
	}
	switch {
	case next.is("CSV") && endsWith("LOAD"):
		return refusal("LOAD CSV is not allowed; pass the rows as a parameter and UNWIND it")
	case next.is("TRANSACTION", "TRANSACTIONS") && endsWith("TERMINATE"):
		return refusal("TERMINATE is not allowed; to cancel your own query, close its request")
	case next.is("TRANSACTION", "TRANSACTIONS", "SETTING", "SETTINGS", "PROCEDURE", "PROCEDURES", "DATABASE", "DATABASES") &&
		endsWith("SHOW"):
		return refusal("SHOW %s is not allowed", strings.ToUpper(next.text))
	case this.is("USE") && next.isName() && (i == 0 || ts[i-1].is("{", "UNION", "ALL", "DISTINCT", "NEXT", "5", "25")):
		return refusal("USE is not allowed")
	}
	return nil
}

// calledName is the name with a namespace, such as db.labels, whose arguments open at i.
func (ts tokens) calledName(i int) string {
	if !ts[i].is("(") || !ts.at(i-1).isName() {
		return ""
	}
	parts := []string{ts[i-1].text}
	for i--; ts.at(i-1).is(".") && ts.at(i-2).isName(); i -= 2 {
		parts = append(parts, ts[i-2].text)
	}
	slices.Reverse(parts)
	if name := strings.Join(parts, "."); strings.ContainsAny(name, `.\`) {
		return name
	}
	return ""
}
