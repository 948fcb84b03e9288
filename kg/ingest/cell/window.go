package cell

import (
	"errors"
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

var windowPattern = regexp.MustCompile(`(?i)^(?:drink:?\s*)?(?:from\s*)?((?:19|2[01])\d\d|now)?\s*(\+|[-–—/]|to|until|through|by)?\s*((?:19|2[01])\d\d)?\+?$`)

// ParseWindow reads "2021 2027", 2021-2027, 2021+ or "until 2027".
func ParseWindow(text string) (window kg.DrinkingWindow, err error) {
	parts := windowPattern.FindStringSubmatch(text)
	if parts == nil {
		return window, errors.New("is not a span of years such as 2021-2027")
	}
	if parts[1] != "" && !strings.EqualFold(parts[1], "now") {
		window.From = new(atoi(parts[1]))
	}
	if parts[3] != "" {
		window.Until = new(atoi(parts[3]))
	}
	if window.From != nil && window.Until != nil && *window.From > *window.Until {
		return kg.DrinkingWindow{}, errors.New("ends before it starts")
	}
	return window, nil
}
