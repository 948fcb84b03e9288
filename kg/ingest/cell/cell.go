// Package cell reads single values as people and spreadsheets write them: prices, scores, dates,
// bottle sizes and notes. Its errors say what is wrong without repeating the value.
package cell

import "strings"

// IsUnknown reports whether a trimmed cell is empty or a way of writing "no value".
func IsUnknown(text string) bool {
	var lower [len("not available")]byte
	if len(text) > len(lower) {
		return false
	}
	for i := range len(text) {
		if lower[i] = text[i]; text[i] >= 'A' && text[i] <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	switch string(lower[:len(text)]) {
	case "", "-", "--", "–", "—", "?", `\n`, "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "(null)",
		"nil", "none", "unknown", "undefined", "not available", "#value!", "#ref!", "#div/0!", "#name?", "#num!", "#null!":
		return true
	}
	return false
}

// Unquote takes off the quotes of a value that was quoted twice.
func Unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}

// Bool reads a yes or a no.
func Bool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "1", "1.0", "true", "yes":
		return true, true
	case "0", "0.0", "false", "no":
		return false, true
	}
	return false, false
}

// Unbracket reads a list as Python or PostgreSQL prints it, ['Merlot', 'Malbec'], as its items with
// commas between them. Any other text comes back as it is.
func Unbracket(text string) string {
	if len(text) < 2 || text[:1]+text[len(text)-1:] != "[]" && text[:1]+text[len(text)-1:] != "{}" {
		return text
	}
	// NumPy leaves the commas out.
	items := strings.Split(strings.ReplaceAll(text[1:len(text)-1], "' '", ","), ",")
	for i, item := range items {
		items[i] = strings.Trim(item, `'" `)
	}
	return strings.Join(items, ", ")
}
