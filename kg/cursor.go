package kg

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"sync"
)

func (k Keyset) lazyTag() func() string {
	return sync.OnceValue(func() string {
		query, _ := json.Marshal(k.Query) // filters and orders always encode
		return Digest(string(query))[:8]
	})
}

func writeCursor(key sortKey, tag string) string {
	parts := []string{tag, strconv.FormatFloat(key.Number, 'g', -1, 64), key.Text, string(key.ID)}
	return base64.RawURLEncoding.EncodeToString([]byte(strings.Join(parts, "\n")))
}

func readCursor(field string, cursor *string, tag func() string) (*sortKey, error) {
	if cursor == nil || *cursor == "" {
		return nil, nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(*cursor)
	parts := strings.SplitN(string(decoded), "\n", 4)
	if err != nil || len(parts) != 4 {
		return nil, InvalidField(field, "%s is not a cursor that this server gave out", field)
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	if err != nil || math.IsNaN(number) || parts[0] != tag() {
		return nil, InvalidField(field, "%s is a cursor of a list with another filter or order; start again without it", field)
	}
	return &sortKey{number, parts[2], ID(parts[3])}, nil
}
