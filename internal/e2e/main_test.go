// Package e2e_test uses the server and the commands as users do, on a real Neo4j.
package e2e_test

import (
	"testing"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/plugins/imagegen/builtin"
)

func TestMain(m *testing.M) {
	builtin.ServeIfAsked()
	neo4jtest.Main(m)
}
