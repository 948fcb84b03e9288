package store

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/go-viper/mapstructure/v2"

	"github.com/winegraph/winegraph/kg"
)

// A document is a node of a kind that is few and seldom read, such as a Job: a struct that embeds
// kg.Identity, whose JSON field names are its properties. Nested values are stored as JSON text.

// Create writes a document that is known to be new.
func (tx *Tx) Create(ctx context.Context, document kg.Node) error {
	tx.Added(document.NodeID())
	return tx.put(ctx, `CREATE (n:%s)`, document)
}

// Update rewrites a document's own properties.
func (tx *Tx) Update(ctx context.Context, document kg.Node) error {
	tx.Updated(document.NodeID())
	return tx.put(ctx, `MATCH (n:%s {id: $values.id})`, document)
}

func (tx *Tx) put(ctx context.Context, clause string, document kg.Node) error {
	values := Params{}
	if err := flatten(reflect.Indirect(reflect.ValueOf(document)), values); err != nil {
		return err
	}
	return tx.exec(ctx, fmt.Sprintf(clause, label(document.NodeID().Kind()))+` SET n += $values`, Params{"values": values})
}

// Delete deletes a document and its edges.
func (tx *Tx) Delete(ctx context.Context, id kg.ID) error {
	tx.Removed(id)
	return tx.exec(ctx, fmt.Sprintf(`MATCH (n:%s {id: $id}) DETACH DELETE n`, label(id.Kind())), Params{"id": string(id)})
}

// label quotes a kind, which may have been read off an ID that a client sent.
func label(kind kg.Kind) string {
	return "`" + strings.NewReplacer("`", "", `\`, "").Replace(string(kind)) + "`"
}

// Get reads one document of a kind. It returns a kg.NotFound error if there is none.
func Get[D any](ctx context.Context, r Reader, kind kg.Kind, id kg.ID) (*D, error) {
	found, err := GetAll[D](ctx, r, kind, []kg.ID{id})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, kg.Errorf(kg.NotFound, "there is no %s with the ID %.80q", strings.ToLower(string(kind)), id)
	}
	return found[0], nil
}

// GetAll reads those of the documents that exist, in the order of the IDs.
func GetAll[D any](ctx context.Context, r Reader, kind kg.Kind, ids []kg.ID) ([]*D, error) {
	return documents[D](ctx, r, matchIDs(kind), Params{"ids": plain(ids)})
}

// All reads every document of a kind.
func All[D any](ctx context.Context, r Reader, kind kg.Kind) ([]*D, error) {
	return documents[D](ctx, r, matchAll(kind), nil)
}

// documents reads the nodes that a statement binds to n.
func documents[D any](ctx context.Context, r Reader, match string, params Params) ([]*D, error) {
	return decodeDocuments(ctx, r, match, params, func() *D { return new(D) })
}

func decodeDocuments[D any](ctx context.Context, r Reader, match string, params Params, empty func() D) ([]D, error) {
	var all []D
	err := r.run(ctx, match+` RETURN properties(n)`, params, func(row []any) error {
		document := empty()
		decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
			Result: document, TagName: "json", Squash: true, DecodeHook: unflatten,
		})
		if err != nil {
			return err
		}
		all = append(all, document)
		return decoder.Decode(row[0])
	})
	return all, err
}

func flatten(document reflect.Value, into Params) error {
	for field, value := range document.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous:
			if err := flatten(value, into); err != nil {
				return err
			}
		case name == "" || name == "-":
		case value.IsZero() && (value.Kind() == reflect.Pointer || value.Kind() == reflect.String):
			into[name] = nil
		case isNested(field.Type):
			text, err := json.Marshal(value.Interface())
			if err != nil {
				return fmt.Errorf("encode %s: %w", name, err)
			}
			into[name] = string(text)
		default:
			into[name] = reflect.Indirect(value).Interface()
		}
	}
	return nil
}

func unflatten(_, to reflect.Type, value any) (any, error) {
	text, isText := value.(string)
	if !isText || !isNested(to) {
		return value, nil
	}
	nested := reflect.New(to)
	err := json.Unmarshal([]byte(text), nested.Interface())
	return nested.Elem().Interface(), err
}

// isNested reports whether Neo4j has no property type for t.
func isNested(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer:
		return isNested(t.Elem())
	case reflect.Slice:
		return t.Elem().Kind() == reflect.Slice || isNested(t.Elem())
	case reflect.Struct:
		return t != reflect.TypeFor[time.Time]()
	default:
		return t.Kind() == reflect.Map
	}
}
