package names

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed abbreviations.txt
var abbreviationList string

var wordForms = sync.OnceValue(func() map[string][]string {
	byForm := map[string][]string{}
	for _, item := range items(abbreviationList) {
		forms := strings.Fields(kg.Fold(item))
		for _, form := range forms {
			byForm[form] = forms
		}
	}
	return byForm
})

// Forms lists the ways in which names write a folded word, the full one first: saint and st. It is
// nil for a word that has only one. The list is shared.
func Forms(word string) []string { return wordForms()[word] }
