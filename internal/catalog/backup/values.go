package backup

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A machine without zone files must still read a datetime's zone.

	"github.com/neo4j/neo4j-go-driver/v5/neo4j/dbtype"
)

// tagged stands for a value that JSON lacks. No property is a map, so an object is always one of these.
type tagged struct {
	Type string `json:"type"`
	// Parts are year, month, day, hour, minute, second, nanosecond and seconds east of UTC; or
	// a duration's months, days, seconds and nanoseconds; or a point's reference system.
	Parts []int64 `json:"parts,omitempty"`
	Zone  string  `json:"zone,omitempty"`
	// Floats are a point's coordinates, or one float that is not finite.
	Floats []string `json:"floats,omitempty"`
	Bytes  []byte   `json:"bytes,omitempty"`
}

// offsetZone is the driver's name for a zone that is only an offset.
const offsetZone = "Offset"

// convertAll rewrites the values of properties in place.
func convertAll(properties map[string]any, convert func(any) (any, error)) (err error) {
	for name, value := range properties {
		list, isList := value.([]any)
		if !isList {
			properties[name], err = convert(value)
		}
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = convert(list[i])
		}
		if err != nil {
			return fmt.Errorf("the property %q: %w", name, err)
		}
	}
	return nil
}

// encodeValue always writes a float with a point or an exponent, which tells it from an integer.
func encodeValue(value any) (any, error) {
	switch v := value.(type) {
	case string, bool, int64:
		return value, nil
	case float64:
		text := formatFloats(v)
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return tagged{Type: "float", Floats: text}, nil
		}
		if !strings.ContainsAny(text[0], ".e") {
			text[0] += ".0"
		}
		return json.Number(text[0]), nil
	case []byte:
		return tagged{Type: "bytes", Bytes: v}, nil
	case time.Time:
		moment := taggedTime("datetime", v)
		moment.Zone = v.Location().String()
		return moment, nil
	case dbtype.Date:
		return taggedTime("date", v.Time()), nil
	case dbtype.Time:
		return taggedTime("time", v.Time()), nil
	case dbtype.LocalTime:
		return taggedTime("localtime", v.Time()), nil
	case dbtype.LocalDateTime:
		return taggedTime("localdatetime", v.Time()), nil
	case dbtype.Duration:
		return tagged{Type: "duration", Parts: []int64{v.Months, v.Days, v.Seconds, int64(v.Nanos)}}, nil
	case dbtype.Point2D:
		return tagged{Type: "point", Parts: []int64{int64(v.SpatialRefId)}, Floats: formatFloats(v.X, v.Y)}, nil
	case dbtype.Point3D:
		return tagged{Type: "point", Parts: []int64{int64(v.SpatialRefId)}, Floats: formatFloats(v.X, v.Y, v.Z)}, nil
	}
	return nil, fmt.Errorf("a backup cannot hold a %T", value)
}

func formatFloats(values ...float64) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'g', -1, 64)
	}
	return texts
}

func taggedTime(kind string, t time.Time) tagged {
	_, offset := t.Zone()
	moment := tagged{Type: kind}
	for _, part := range []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), offset} {
		moment.Parts = append(moment.Parts, int64(part))
	}
	return moment
}

// decodeValue takes what a json.Decoder with UseNumber made.
func decodeValue(value any) (any, error) {
	switch v := value.(type) {
	case string, bool:
		return value, nil
	case json.Number:
		if strings.ContainsAny(string(v), ".eE") {
			return v.Float64()
		}
		return v.Int64()
	case map[string]any:
		var object tagged
		text, err := json.Marshal(v)
		if err == nil {
			err = json.Unmarshal(text, &object)
		}
		if err != nil {
			return nil, err
		}
		return object.value()
	}
	return nil, fmt.Errorf("no property is a %T", value)
}

func (t tagged) value() (_ any, err error) {
	floats := make([]float64, len(t.Floats))
	for i, text := range t.Floats {
		if floats[i], err = strconv.ParseFloat(text, 64); err != nil {
			return nil, err
		}
	}
	switch p := t.Parts; {
	case t.Type == "bytes":
		return append([]byte{}, t.Bytes...), nil
	case t.Type == "float" && len(floats) == 1:
		return floats[0], nil
	case t.Type == "duration" && len(p) == 4:
		return dbtype.Duration{Months: p[0], Days: p[1], Seconds: p[2], Nanos: int(p[3])}, nil
	case t.Type == "point" && len(p) == 1 && len(floats) == 2:
		return dbtype.Point2D{SpatialRefId: uint32(p[0]), X: floats[0], Y: floats[1]}, nil
	case t.Type == "point" && len(p) == 1 && len(floats) == 3:
		return dbtype.Point3D{SpatialRefId: uint32(p[0]), X: floats[0], Y: floats[1], Z: floats[2]}, nil
	case len(p) == 8:
		return t.moment(time.Date(int(p[0]), time.Month(p[1]), int(p[2]), int(p[3]), int(p[4]), int(p[5]), int(p[6]),
			time.FixedZone(offsetZone, int(p[7]))))
	}
	return nil, t.unknown()
}

func (t tagged) moment(at time.Time) (any, error) {
	switch t.Type {
	case "date":
		return dbtype.Date(at), nil
	case "time":
		return dbtype.Time(at), nil
	case "localtime":
		return dbtype.LocalTime(at), nil
	case "localdatetime":
		return dbtype.LocalDateTime(at), nil
	case "datetime":
		if t.Zone == offsetZone {
			return at, nil
		}
		zone, err := time.LoadLocation(t.Zone)
		if err != nil {
			return nil, err
		}
		return at.In(zone), nil
	}
	return nil, t.unknown()
}

func (t tagged) unknown() error {
	return fmt.Errorf("this is not a whole value of the type %.40q", t.Type)
}
