package neo4jtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMain(m *testing.M) { Main(m) }

func TestEachTestHasTheServerToItself(t *testing.T) {
	for _, name := range []string{"first", "second", "third"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := Empty(t)
			server.Run(t, "CREATE (:Visitor {name: $name})", map[string]any{"name": name})
			assert.Equal(t, []map[string]any{{"name": name}}, server.Run(t, "MATCH (n) RETURN n.name AS name", nil))
		})
	}
}
