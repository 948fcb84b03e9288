package main

import (
	"go/token"
	"go/types"

	"github.com/99designs/gqlgen/codegen"
)

// inOrder resolves an object's fields one after another. Nearly all are answered from memory,
// where a goroutine for each costs more than the field. Those of Query, and those that the schema
// marks @goSlow, still run side by side.
type inOrder struct{}

func (inOrder) Name() string { return "inorder" }

func (inOrder) GenerateCode(data *codegen.Data) error {
	for _, object := range data.Objects {
		if object == data.QueryRoot {
			continue
		}
		// gqlgen has the switch on the object alone, and reaches it through each field.
		serial := *object
		serial.DisableConcurrency = true
		for _, field := range object.Fields {
			if field.FieldDefinition.Directives.ForName("goSlow") == nil {
				field.Object = &serial
			}
		}
	}
	return nil
}

// emptyIsNull makes a nullable field null where its Go string is empty, which is how the domain
// types say "unknown".
type emptyIsNull struct{}

func (emptyIsNull) Name() string { return "emptyisnull" }

func (emptyIsNull) GenerateCode(data *codegen.Data) error {
	model := types.NewPackage("github.com/winegraph/winegraph/graph/model", "model")
	for _, reference := range data.ReferencedTypes {
		if !reference.GQL.NonNull && !reference.IsNilable() && reference.Marshaler != nil && reference.Marshaler.Name() == "MarshalString" {
			reference.Marshaler = types.NewFunc(token.NoPos, model, "MarshalUnlessEmpty", reference.Marshaler.Signature())
		}
	}
	return nil
}
