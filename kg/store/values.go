package store

import (
	"math"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Analysts can write any type into any property, so a value of the wrong type reads as unknown.

func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func number(value any) *float64 {
	switch n := value.(type) {
	case int64:
		return new(float64(n))
	case float64:
		if !math.IsNaN(n) && !math.IsInf(n, 0) {
			return &n
		}
	}
	return nil
}

func integer(value any) *int {
	if known, ok := value.(int64); ok {
		return new(int(known))
	}
	return nil
}

// fromNeo4j is a property as a value of a field's type, or nil.
func fromNeo4j(t kg.Type, value any) any {
	switch t {
	case kg.TypeInt:
		if n := number(value); n != nil {
			return int(*n)
		}
	case kg.TypeFloat:
		return valueOf(number(value))
	case kg.TypeDate:
		if day, ok := value.(neo4j.Date); ok {
			return kg.NewDate(time.Time(day).Date())
		}
	case kg.TypeTime:
		return as[time.Time](value).UTC()
	case kg.TypeTexts:
		return texts[string](value)
	default:
		return value
	}
	return nil
}

func toNeo4j(value any) any {
	if day, isDate := value.(kg.Date); isDate {
		return neo4j.Date(day)
	}
	return value
}

func texts[S ~string](value any) []S {
	list := as[[]any](value)
	if len(list) == 0 {
		return nil
	}
	all := make([]S, 0, len(list))
	for _, item := range list {
		if text, ok := item.(string); ok {
			all = append(all, S(text))
		}
	}
	return all
}

// plain is never nil, which the driver would send as null.
func plain[S ~string](list []S) []string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = string(item)
	}
	return all
}

// orNull leaves zero values out of the graph.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func valueOf[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}
