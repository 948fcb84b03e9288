// Package model holds the GraphQL types that have no counterpart below the resolvers.
package model

import (
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/kg"
)

// MarshalDate writes the Date scalar.
func MarshalDate(date kg.Date) graphql.Marshaler { return graphql.MarshalString(date.String()) }

// UnmarshalDate reads the Date scalar.
func UnmarshalDate(value any) (date kg.Date, err error) {
	text, _ := value.(string)
	err = date.UnmarshalText([]byte(text))
	return date, err
}

// MarshalFloat writes null for what JSON has no number for.
func MarshalFloat(number float64) graphql.Marshaler {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return graphql.Null
	}
	return float(number)
}

type float float64

func (f float) MarshalGQL(w io.Writer) {
	format := byte('f')
	if size := math.Abs(float64(f)); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	_, _ = w.Write(strconv.AppendFloat(make([]byte, 0, 24), float64(f), format, -1, 64))
}

// UnmarshalFloat refuses what is not a finite number.
func UnmarshalFloat(value any) (float64, error) {
	number, err := graphql.UnmarshalFloat(value)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, kg.Errorf(kg.Invalid, "%.40v is not a number", value)
	}
	return number, nil
}

// MarshalKind writes a kind as its enum value.
func MarshalKind(kind kg.Kind) graphql.Marshaler {
	return graphql.MarshalString(strings.ToUpper(string(kind)))
}

// UnmarshalKind reads the Kind enum, whose values the executor has checked.
func UnmarshalKind(value any) (kg.Kind, error) {
	name, err := graphql.UnmarshalString(value)
	if err != nil || name == "" {
		return "", err
	}
	return kg.Kind(name[:1] + strings.ToLower(name[1:])), nil
}

// MarshalUnlessEmpty writes a nullable string. See graph/codegen.
func MarshalUnlessEmpty(text string) graphql.Marshaler {
	if text == "" {
		return graphql.Null
	}
	return graphql.MarshalString(text)
}
