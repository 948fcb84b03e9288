package resolvers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/client"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/resolvers"
)

// Introspection does not show a field's directives, so its description must say the same.
func TestEveryGuardedFieldNamesItsScope(t *testing.T) {
	schema := resolvers.NewSchema(resolvers.Services{}).Schema()
	described := regexp.MustCompile(`Needs\s+the\s+(\w+)\s+scope`)
	for _, definition := range schema.Types {
		for _, field := range definition.Fields {
			name := definition.Name + "." + field.Name
			var declared, said string
			if needs := field.Directives.ForName("needs"); needs != nil {
				declared = strings.ToLower(needs.Arguments.ForName("scope").Value.Raw)
			}
			if match := described.FindStringSubmatch(field.Description); match != nil {
				said = match[1]
			}
			switch {
			case name == "Mutation.cancelJob": // The job's type decides what else it needs.
				assert.Equal(t, "read", declared)
				continue
			case definition == schema.Mutation, name == "Query.cypher":
				assert.NotContains(t, []string{"", "read"}, declared, "%s must have @needs", name)
			}
			assert.Equal(t, said, declared, name)
		}
	}
}

func TestTheScopeIsCheckedBeforeAnyServiceIsCalled(t *testing.T) {
	server := handler.New(resolvers.NewSchema(resolvers.Services{}))
	server.AddTransport(transport.POST{})
	for scope, operation := range map[string]string{
		"write":  `mutation { deleteReview(id: "x") { id } }`,
		"train":  `mutation { resetSenses { id } }`,
		"images": `mutation { deleteImage(id: "x") }`,
		"cypher": `{ cypher(statement: "RETURN 1") { rows } }`,
	} {
		assert.ErrorContains(t, client.New(server).Post(operation, new(any)), fmt.Sprintf("the %s scope", scope))
	}
}
