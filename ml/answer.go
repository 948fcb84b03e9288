package ml

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// Answer is the truth about a record, in the field that fits the kind of task.
type Answer struct {
	Value float64
	Yes   bool
	Label string
}

func (a Answer) appendTo(b []byte) []byte {
	return append(strconv.AppendBool(binary.BigEndian.AppendUint64(b, math.Float64bits(a.Value)), a.Yes), a.Label...)
}

// AnswerOf is the record's own answer to a task, if it has one.
func AnswerOf(task kg.Task, record *kg.Record) (Answer, bool) {
	if KindOf(task) == Labelled {
		label := labelOf(task, record)
		return Answer{Label: label}, label != ""
	}
	if IsAging(task) {
		return agingAnswer(task, aging.LifeOf(record))
	}
	if record.Points == nil {
		return Answer{}, false
	}
	if threshold, ok := Threshold(task); ok {
		return Answer{Yes: *record.Points >= threshold}, true
	}
	return Answer{Value: float64(*record.Points)}, task == kg.TaskPoints
}

func agingAnswer(task kg.Task, life aging.Life) (Answer, bool) {
	if task == kg.TaskHold {
		hold, known := life.Hold(aging.HoldThreshold)
		return Answer{Yes: hold}, known
	}
	years := life.HoldingYears
	if task == kg.TaskDrinkUntil {
		years = life.ShelfLife
	}
	if years == nil {
		return Answer{}, false
	}
	return Answer{Value: float64(*years)}, true
}

func labelOf(task kg.Task, record *kg.Record) string {
	switch {
	case task == kg.TaskVariety:
		return strings.Join(slices.Sorted(slices.Values(record.Varieties)), ", ")
	case task == kg.TaskStyle:
		return string(record.Style)
	case task == kg.TaskCountry:
		return record.PlaceAt(kg.Country)
	case record.Price != nil:
		return PriceBand(*record.Price)
	}
	return ""
}

// PriceBand labels a price in dollars. A band includes its lower bound.
func PriceBand(price float64) string {
	switch {
	case price < 15:
		return "$0-15"
	case price < 25:
		return "$15-25"
	case price < 50:
		return "$25-50"
	case price < 100:
		return "$50-100"
	}
	return "$100+"
}

// TextFor is as much of the record's text as a model may read for the task.
func TextFor(task kg.Task, record *kg.Record) string {
	if IsAging(task) {
		return aging.Strip(record.Text)
	}
	return record.Text
}
