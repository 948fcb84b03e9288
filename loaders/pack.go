package loaders

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// The cache holds each node packed into one string. As structs, a full cache is millions of
// pointers that the garbage collector traces again and again, for a fifth of the server's time.

var timeType, dateType, idType = reflect.TypeFor[time.Time](), reflect.TypeFor[kg.Date](), reflect.TypeFor[kg.ID]()

func pack(out []byte, v reflect.Value, ids *sharedIDs) []byte {
	switch v.Kind() {
	case reflect.String:
		// An odd number stands for a shared ID, and an even one for the length of the text that follows.
		if v.Type() == idType {
			if number, isShared := ids.number(kg.ID(v.String())); isShared {
				return binary.AppendUvarint(out, 2*number+1)
			}
		}
		return append(binary.AppendUvarint(out, 2*uint64(v.Len())), v.String()...)
	case reflect.Int:
		return binary.AppendUvarint(out, uint64(v.Int()))
	case reflect.Float64:
		return binary.AppendUvarint(out, bits.ReverseBytes64(math.Float64bits(v.Float())))
	case reflect.Bool:
		if v.Bool() {
			return append(out, 1)
		}
		return append(out, 0)
	case reflect.Pointer:
		if v.IsNil() {
			return append(out, 0)
		}
		return pack(append(out, 1), v.Elem(), ids)
	case reflect.Slice:
		out = binary.AppendUvarint(out, uint64(v.Len()))
		for i := range v.Len() {
			out = pack(out, v.Index(i), ids)
		}
		return out
	case reflect.Map:
		out = binary.AppendUvarint(out, uint64(v.Len()))
		for key, value := range v.Seq2() {
			out = pack(pack(out, key, ids), value, ids)
		}
		return out
	}
	if instant := timeIn(v); instant != nil {
		return binary.AppendUvarint(binary.AppendUvarint(out, uint64(instant.Unix())), uint64(instant.Nanosecond()))
	}
	for i := range v.NumField() {
		out = pack(out, v.Field(i), ids)
	}
	return out
}

// timeIn is nil for a struct that is neither a time nor a date.
func timeIn(v reflect.Value) *time.Time {
	if v.Type() != timeType && v.Type() != dateType {
		return nil
	}
	if !v.CanAddr() {
		return new(v.Convert(timeType).Interface().(time.Time))
	}
	return v.Addr().Convert(reflect.PointerTo(timeType)).Interface().(*time.Time)
}

// packed is what is left to unpack. Strings are cut from it, not copied.
type packed string

func (p *packed) number() (n uint64) {
	for i := 0; ; i++ {
		b := (*p)[i]
		if n |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			*p = (*p)[i+1:]
			return n
		}
	}
}

// unpack fills a zero value.
func (p *packed) unpack(v reflect.Value, ids []kg.ID) {
	kind := v.Kind()
	if kind == reflect.Struct {
		if instant := timeIn(v); instant != nil {
			*instant = time.Unix(int64(p.number()), int64(p.number())).UTC()
			return
		}
		for i := range v.NumField() {
			p.unpack(v.Field(i), ids)
		}
		return
	}
	n := p.number()
	if n == 0 {
		return
	}
	switch kind {
	case reflect.String:
		if n%2 == 1 {
			v.SetString(string(ids[n/2]))
			return
		}
		v.SetString(string((*p)[:n/2]))
		*p = (*p)[n/2:]
	case reflect.Int:
		v.SetInt(int64(n))
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(bits.ReverseBytes64(n)))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		p.unpack(v.Elem(), ids)
	case reflect.Slice:
		v.Grow(int(n))
		v.SetLen(int(n))
		for i := range int(n) {
			p.unpack(v.Index(i), ids)
		}
	case reflect.Map:
		v.Set(reflect.MakeMapWithSize(v.Type(), int(n)))
		for range n {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			p.unpack(key, ids)
			p.unpack(value, ids)
			v.SetMapIndex(key, value)
		}
	}
}
