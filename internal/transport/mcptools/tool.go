package mcptools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/telemetry"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

// add registers a typed tool. mcp.AddTool would do as much, but it passes arguments and results
// through float64, which spoils large integers, and it shows clients any error.
func add[In, Out any](s *mcp.Server, log *slog.Logger, scope access.Scope, run func(context.Context, In) (Out, error), name, title, description string) {
	input := schemaOf[In]()
	call := func(ctx context.Context, arguments json.RawMessage) (encoded []byte, err error) {
		defer func() {
			if failure := recover(); failure != nil {
				err = telemetry.LogPanic(log, failure, "tool", name)
			}
		}()
		if err := cmp.Or(access.Require(ctx, scope), countCall(ctx)); err != nil {
			return nil, err
		}
		var in In
		if err := decode(arguments, input, &in); err != nil {
			return nil, kg.Errorf(kg.Invalid, "the arguments do not fit the tool's schema: %.1500v", err)
		}
		out, err := run(loaders.CountWaits(ctx), in)
		if err != nil {
			return nil, err
		}
		// A model would copy an escaped ampersand into its answer.
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(out)
		return bytes.TrimSpace(text.Bytes()), err
	}
	s.AddTool(&mcp.Tool{
		Name: name, Title: title, Description: description, InputSchema: input.Schema(), OutputSchema: schemaOf[Out]().Schema(),
		// Clients of protocol versions before 2025-06-18 know only the title in the annotations.
		Annotations: &mcp.ToolAnnotations{Title: title, ReadOnlyHint: true, DestructiveHint: new(false), IdempotentHint: true, OpenWorldHint: new(false)},
	}, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result := &mcp.CallToolResult{}
		encoded, err := call(ctx, request.Params.Arguments)
		if err == nil {
			result.StructuredContent, result.Content = json.RawMessage(encoded), []mcp.Content{&mcp.TextContent{Text: string(encoded)}}
			return result, nil
		}
		public := web.Public(err)
		if public.Code == kg.Internal {
			log.Error("an MCP tool failed", "tool", name, "error", err)
		}
		// As a result, not a protocol error, so that the model reads it and can try again.
		result.SetError(fmt.Errorf("%s: %w", public.Code, public))
		return result, nil
	})
}

// size is how many results to give. It is small, because a model reads them all.
type size int

const (
	defaultSize = 10
	maxSize     = 50
)

func (s size) orDefault() int {
	if s == 0 {
		return defaultSize
	}
	return int(s)
}

// weight is search.Request's Meaning.
type weight float64

func schemaOf[T any]() *jsonschema.Resolved {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[size](): {
			Type: "integer", Minimum: new(1.0), Maximum: new(float64(maxSize)), Default: fmt.Append(nil, defaultSize),
		},
		reflect.TypeFor[weight](): {
			Type: "number", Minimum: new(0.0), Maximum: new(1.0),
			Description: "the share of the score that comes from likeness in meaning; try 0.5 if the words find little. Above 0 it needs embedded reviews",
		},
		reflect.TypeFor[filter]():       filterSchema(),
		reflect.TypeFor[kg.Dimension](): enum(dimensions()...),
		reflect.TypeFor[wineSort]():     enum(slices.Sorted(maps.Keys(wineOrders))...),
		reflect.TypeFor[statsSort]():    enum[statsSort]("COUNT", "MEAN_POINTS", "MEDIAN_POINTS", "MEAN_PRICE", "MEDIAN_PRICE", "NAME"),
	}})
	if err != nil {
		panic(err) // The types are ours.
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		panic(err)
	}
	return resolved
}

func enum[S ~string](values ...S) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}
