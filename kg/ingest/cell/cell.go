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
		"nil", "none", "unknown", "undefined", "not available", "#value!", "#ref!", "#div/0!":
		return true
	}
	return false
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
