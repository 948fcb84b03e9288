package kg

import (
	"fmt"
	"reflect"
	"strings"
)

// Condition is what a pointer to a filter of the field's kind asks of it: a *Range, a *DateRange,
// a *bool, a []string, or nil for nothing.
func (f *Field) Condition(filter any) any {
	value, err := reflect.ValueOf(filter).Elem().FieldByIndexErr(f.filterIndex)
	if err != nil || value.IsZero() {
		return nil
	}
	if value.Kind() != reflect.Slice {
		return value.Interface()
	}
	texts := make([]string, value.Len())
	for i := range texts {
		texts[i] = value.Index(i).String()
	}
	return texts
}

// SetCondition is the reverse of Condition.
func (f *Field) SetCondition(filter, condition any) { setCondition(filter, f.filterIndex, condition) }

func setCondition(filter any, index []int, condition any) {
	value := reflect.ValueOf(filter)
	for _, i := range index {
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		value = value.Elem().Field(i)
	}
	texts, isList := condition.([]string)
	if !isList {
		value.Set(reflect.ValueOf(condition))
		return
	}
	value.Set(reflect.MakeSlice(value.Type(), len(texts), len(texts)))
	for i, text := range texts {
		value.Index(i).SetString(text)
	}
}

// indexOfPath finds a field such as "senses.smell" in a filter. It panics if a declaration names
// one that the filter lacks.
func indexOfPath(filter reflect.Type, path string) (index []int) {
	for name := range strings.SplitSeq(path, ".") {
		if filter.Kind() == reflect.Pointer {
			filter = filter.Elem()
		}
		found, exists := fieldNamed(filter, name)
		if !exists {
			panic(fmt.Sprintf("%v has no field %s", filter, name))
		}
		index, filter = append(index, found.Index...), found.Type
	}
	return index
}

func fieldNamed(filter reflect.Type, name string) (reflect.StructField, bool) {
	return filter.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
}
