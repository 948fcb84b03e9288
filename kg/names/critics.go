package names

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed critics.txt
var criticList string

// critics are apart from the publications' spellings, since initials mean a critic only beside a score.
var critics = sync.OnceValue(func() map[string]string {
	byKey := map[string]string{}
	for _, item := range items(criticList) {
		label, publication, _ := strings.Cut(item, " = ")
		byKey[kg.Fold(label)], byKey[kg.Fold(publication)] = Publication(publication), Publication(publication)
	}
	return byKey
})

// Critic is the publication that a label beside a score stands for, or is empty if it is not known.
// "RP-NM" also has the initials of the taster.
func Critic(label string) (publication, taster string) {
	if label == "" {
		return "", ""
	}
	if spellings := publications()[kg.Fold(label)]; spellings != nil {
		return spellings[0], ""
	}
	if publication := critics()[kg.Fold(label)]; publication != "" {
		return publication, ""
	}
	if initials, found := strings.CutPrefix(strings.Replace(label, "-", "", 1), "RP"); found && len(initials) == 2 && initials == strings.ToUpper(initials) {
		return critics()["rp"], initials
	}
	return "", ""
}
