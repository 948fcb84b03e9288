package store

import (
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// property maps a field of N to a Neo4j property, both ways. Set is never called with null.
type property[N any] struct {
	name string
	get  func(*N) any
	set  func(*N, any)
}

func textProperty[N any, S ~string](name string, field func(*N) *S) property[N] {
	return property[N]{
		name,
		func(n *N) any { return orNull(string(*field(n))) },
		func(n *N, value any) { *field(n) = S(as[string](value)) },
	}
}

func textsProperty[N any, S ~string](name string, field func(*N) *[]S) property[N] {
	return property[N]{
		name,
		func(n *N) any {
			if len(*field(n)) == 0 {
				return nil
			}
			return plain(*field(n))
		},
		func(n *N, value any) { *field(n) = texts[S](value) },
	}
}

func flagProperty[N any](name string, field func(*N) *bool) property[N] {
	return property[N]{
		name,
		func(n *N) any { return *field(n) },
		func(n *N, value any) { *field(n) = as[bool](value) },
	}
}

func intProperty[N any](name string, field func(*N) **int) property[N] {
	return property[N]{
		name,
		func(n *N) any { return valueOf(*field(n)) },
		func(n *N, value any) { *field(n) = integer(value) },
	}
}

func floatProperty[N any](name string, field func(*N) **float64) property[N] {
	return property[N]{
		name,
		func(n *N) any { return valueOf(*field(n)) },
		func(n *N, value any) { *field(n) = number(value) },
	}
}

// figureProperty is for a number that is never unknown.
func figureProperty[N any](name string, field func(*N) *float64) property[N] {
	return property[N]{
		name,
		func(n *N) any { return *field(n) },
		func(n *N, value any) {
			if figure := number(value); figure != nil {
				*field(n) = *figure
			}
		},
	}
}

func dateProperty[N any](name string, field func(*N) **kg.Date) property[N] {
	return property[N]{
		name,
		func(n *N) any {
			if day := *field(n); day != nil {
				return neo4j.Date(time.Time(*day))
			}
			return nil
		},
		func(n *N, value any) { *field(n) = date(value) },
	}
}

// within lifts the properties of an optional part of N, which exists if any of them does.
func within[N, Part any](part func(*N) **Part, properties ...property[Part]) []property[N] {
	lifted := make([]property[N], len(properties))
	for i, inner := range properties {
		lifted[i] = property[N]{
			inner.name,
			func(n *N) any {
				if *part(n) == nil {
					return nil
				}
				return inner.get(*part(n))
			},
			func(n *N, value any) {
				if *part(n) == nil {
					*part(n) = new(Part)
				}
				inner.set(*part(n), value)
			},
		}
	}
	return lifted
}
