package cell

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Format is how wine is sold: Pack bottles of BottleML. Either is 0 if it is not stated.
type Format struct{ BottleML, Pack int }

// Or fills in what f does not state.
func (f Format) Or(other Format) Format {
	return Format{cmp.Or(f.BottleML, other.BottleML), cmp.Or(f.Pack, other.Pack)}
}

const volume = `\d+(?:[.,]\d+)?\s*(?:ml|cl|l|lit(?:er|re)s?)`

var (
	// Each has the count in its group named n, and may have a volume in the other.
	packPatterns = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(?:(?:case|box|pack) of )?(?P<n>\d{1,2})(?:\s*[x×*]\s*|/)(?P<v>` + volume + `)\b`),
		regexp.MustCompile(`(?i)\b(?P<v>` + volume + `)\s*[x×*]\s*(?P<n>\d{1,2})\b`),
		regexp.MustCompile(`(?i)\b(?:case|box|pack|carton|caisse)\s*(?:of|de|x)\s*(?P<n>\d{1,2})\b(?: bottles)?`),
		regexp.MustCompile(`(?i)\b(?P<n>\d{1,2})[ -]?(?:pack|pk|er[ -](?:kiste|karton|paket)|(?:bottle|btl)s? (?:case|pack|box))\b`),
		regexp.MustCompile(`(?i)\(?\b(?P<n>\d{1,2}) (?:bottle|btl)s?(?:\)|$)`),
	}
	bareFormat = regexp.MustCompile(`(?i)^(\d{1,2})\s*[x×]\s*([^x×]+)$`)
	// leftovers are what cutting a size out of a title leaves behind.
	leftovers = regexp.MustCompile(`(?i)[(\[][\s,/-]*(?:magnum|half[ -]bottle|bottles?)?[\s,/-]*[)\]]|[\s,/|(–-]+$|^[\s,/|)–-]+`)

	errNotFormat = errors.New("is not a bottle size such as 750 ml")
)

// ParseFormat reads what ParseSize does, and also "Magnum (1,5 l)", 6x75cl or "Case of 12".
func ParseFormat(text string) (Format, error) {
	if size, err := ParseSize(text); err == nil {
		return Format{BottleML: size}, nil
	}
	switch strings.ToLower(text) {
	case "bottle", "single", "single bottle", "each":
		return Format{Pack: 1}, nil
	}
	if parts := bareFormat.FindStringSubmatch(text); parts != nil {
		if size, err := ParseSize(parts[2]); err == nil {
			return Format{size, atoi(parts[1])}, nil
		}
	}
	// In a title, a size in words must follow a name.
	if _, format := CutFormat("_ " + text); format != (Format{}) {
		return format, nil
	}
	return Format{}, errNotFormat
}

// ParsePack reads 6, or a format that states a pack.
func ParsePack(text string) (Format, error) {
	if count, err := small(text); err == nil && count == float64(int(count)) && count >= 0 && count <= kg.MaxPack {
		return Format{Pack: int(count)}, nil
	}
	if format, err := ParseFormat(text); err == nil && format.Pack > 0 {
		return format, nil
	}
	return Format{}, errors.New("is not a number of bottles")
}

// CutFormat finds the size and pack in a title, and gives the title without them.
func CutFormat(title string) (rest string, format Format) {
	if len(title) > kg.MaxNameBytes {
		return title, format
	}
	rest = title
	for i := 0; i < len(packPatterns) && format.Pack == 0 && mayStatePack(title); i++ {
		pattern := packPatterns[i]
		if parts := pattern.FindStringSubmatch(title); parts != nil {
			format.Pack, rest = atoi(parts[pattern.SubexpIndex("n")]), strings.Replace(title, parts[0], "", 1)
			if v := pattern.SubexpIndex("v"); v > 0 {
				format.BottleML, _ = ParseSize(parts[v]) // One that no bottle has is unknown.
			}
		}
	}
	// A title may state its size twice, as in "Magnum 1.5L".
	for range 2 {
		var size int
		if rest, size = CutSize(rest); size == 0 && format == (Format{}) {
			return title, format
		}
		format.BottleML = cmp.Or(format.BottleML, size)
		rest = strings.ReplaceAll(Squeeze(leftovers.ReplaceAllString(leftovers.ReplaceAllString(rest, ""), "")), " ,", ",")
	}
	return rest, format
}

// mayStatePack spares nearly every title the regular expressions: it has a number below 100.
func mayStatePack(title string) bool {
	digits := 0
	for i := range len(title) + 1 {
		if i < len(title) && title[i] >= '0' && title[i] <= '9' {
			digits++
			continue
		}
		if digits == 1 || digits == 2 {
			return true
		}
		digits = 0
	}
	return false
}
