package kg

import (
	"strconv"
	"strings"
)

// Label is the model's name with its version, as in "svm@2".
func (m *Model) Label() string { return m.Name + "@" + strconv.Itoa(m.Version) }

// AnswersTo reports whether a text is the model's ID, name or label.
func (m *Model) AnswersTo(name string) bool {
	return string(m.ID) == name || strings.EqualFold(m.Name, name) || strings.EqualFold(m.Label(), name)
}
