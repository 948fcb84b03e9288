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

var dateType = reflect.TypeFor[kg.Date]()

func pack(out []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return append(binary.AppendUvarint(out, uint64(v.Len())), v.String()...)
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
		return pack(append(out, 1), v.Elem())
	case reflect.Slice:
		out = binary.AppendUvarint(out, uint64(v.Len()))
		for i := range v.Len() {
			out = pack(out, v.Index(i))
		}
		return out
	}
	if v.Type() == dateType {
		return binary.AppendUvarint(out, uint64(time.Time(v.Interface().(kg.Date)).Unix()))
	}
	for i := range v.NumField() {
		out = pack(out, v.Field(i))
	}
	return out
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
func (p *packed) unpack(v reflect.Value) {
	kind := v.Kind()
	if kind == reflect.Struct && v.Type() != dateType {
		for i := range v.NumField() {
			p.unpack(v.Field(i))
		}
		return
	}
	n := p.number()
	if n == 0 && kind != reflect.Struct {
		return
	}
	switch kind {
	case reflect.String:
		v.SetString(string((*p)[:n]))
		*p = (*p)[n:]
	case reflect.Int:
		v.SetInt(int64(n))
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(bits.ReverseBytes64(n)))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		p.unpack(v.Elem())
	case reflect.Slice:
		v.Grow(int(n))
		v.SetLen(int(n))
		for i := range int(n) {
			p.unpack(v.Index(i))
		}
	default:
		*v.Addr().Interface().(*kg.Date) = kg.Date(time.Unix(int64(n), 0).UTC())
	}
}
