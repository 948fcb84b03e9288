package cypher

import (
	"fmt"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Plan is one operator of a query's plan, with the operators that feed it.
type Plan struct {
	Operator      string  `json:"operator"`
	Details       string  `json:"details,omitempty"`
	EstimatedRows float64 `json:"estimatedRows"`
	// Rows and DBHits are measured by PROFILE.
	Rows     *int64  `json:"rows,omitempty"`
	DBHits   *int64  `json:"dbHits,omitempty"`
	Children []*Plan `json:"children,omitempty"`
}

func operatorOf(name string, arguments map[string]any) *Plan {
	p := new(Plan)
	p.Operator, _, _ = strings.Cut(name, "@") // The rest names the database.
	p.Details, _ = arguments["Details"].(string)
	p.EstimatedRows, _ = arguments["EstimatedRows"].(float64)
	return p
}

func planOf(planned neo4j.Plan) *Plan {
	p := operatorOf(planned.Operator(), planned.Arguments())
	for _, child := range planned.Children() {
		p.Children = append(p.Children, planOf(child))
	}
	return p
}

func profileOf(profiled neo4j.ProfiledPlan) *Plan {
	p := operatorOf(profiled.Operator(), profiled.Arguments())
	p.Rows, p.DBHits = new(profiled.Records()), new(profiled.DbHits())
	for _, child := range profiled.Children() {
		p.Children = append(p.Children, profileOf(child))
	}
	return p
}

// String draws the plan as an indented tree, the last step first.
func (p *Plan) String() string {
	var out strings.Builder
	p.draw(&out, "")
	return out.String()
}

func (p *Plan) draw(out *strings.Builder, indent string) {
	cost := fmt.Sprintf("about %.0f rows", p.EstimatedRows)
	if p.Rows != nil {
		cost = fmt.Sprintf("%d rows, %d db hits", *p.Rows, *p.DBHits)
	}
	fmt.Fprintf(out, "%s%s (%s) %s\n", indent, p.Operator, cost, strings.Join(strings.Fields(p.Details), " "))
	for _, child := range p.Children {
		child.draw(out, indent+"  ")
	}
}

// checkPlan lets a statement through only on Neo4j's word that it reads, with known operators.
func checkPlan(explained neo4j.ResultSummary) error {
	switch kind := explained.StatementType(); {
	case kind == neo4j.StatementTypeReadWrite || kind == neo4j.StatementTypeWriteOnly:
		return refusal("this statement would write to it")
	case kind != neo4j.StatementTypeReadOnly || explained.Plan() == nil:
		return refusal("this statement administers the database")
	}
	return planOf(explained.Plan()).check()
}

func (p *Plan) check() error {
	switch name, _, _ := strings.Cut(p.Operator, "("); {
	case name == "ProcedureCall":
		if procedure, _, _ := strings.Cut(p.Details, "("); !isAllowedProcedure(procedure) {
			return refusedCall(procedure)
		}
	case !allowedOperators.MatchString(name):
		return refusal("its plan has the step %s, which is not allowed", name)
	}
	for _, child := range p.Children {
		if err := child.check(); err != nil {
			return err
		}
	}
	return nil
}

// warnings are Neo4j's remarks on a statement, less those about names, which checkNames weighs.
func warnings(explained neo4j.ResultSummary) []string {
	var texts []string
	for _, notice := range explained.Notifications() {
		if _, about := unknownName(notice); about == "" {
			texts = append(texts, abridge(notice.Description(), maxMessageRunes))
		}
	}
	return texts
}
