package store

import (
	"errors"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// IsAway reports whether work failed because Neo4j could not be reached or could not commit, as on
// a full disk, so that it may well succeed later.
func IsAway(err error) bool {
	_, cutOff := errors.AsType[*neo4j.ConnectivityError](err)
	_, gaveUp := errors.AsType[*neo4j.TransactionExecutionLimit](err)
	refusal, refused := errors.AsType[*neo4j.Neo4jError](err)
	return cutOff || gaveUp || refused && (refusal.IsRetriable() || strings.HasPrefix(refusal.Code, "Neo.DatabaseError.Transaction."))
}
