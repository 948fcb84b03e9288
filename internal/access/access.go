// Package access decides who may do what.
package access

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Scope is a right that a key can carry.
type Scope string

// The scopes. Admin includes all the others.
const (
	Read   Scope = "read"
	Write  Scope = "write"
	Cypher Scope = "cypher"
	Train  Scope = "train"
	Images Scope = "images"
	// Customers is the only way to anything about one customer.
	Customers Scope = "customers"
	Admin     Scope = "admin"
)

// Caller is whoever makes a request. The zero value may do nothing.
type Caller struct {
	// Name is empty for a caller without a key.
	Name   string
	Scopes []Scope
}

// Owner is the caller behind a command, who can read the data folder anyway.
func Owner() Caller { return Caller{Name: "owner", Scopes: []Scope{Admin}} }

type callerKey struct{}

// As makes ctx that of the caller.
func As(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf is the caller that As put in ctx.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Require returns a kg.Unauthenticated or kg.Forbidden error unless the caller has the scope.
func Require(ctx context.Context, scope Scope) error {
	caller := CallerOf(ctx)
	switch {
	case slices.Contains(caller.Scopes, scope), slices.Contains(caller.Scopes, Admin):
		return nil
	case caller.Name == "":
		return kg.Errorf(kg.Unauthenticated, "this needs a key with the %s scope, sent as \"Authorization: Bearer KEY\"", scope)
	}
	return kg.Errorf(kg.Forbidden, "this key lacks the %s scope", scope)
}
