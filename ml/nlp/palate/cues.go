package palate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
)

//go:embed cues.txt
var cueList string

// Version changes with the list of cues.
func Version() string { return kg.Digest(cueList) }

// A cue is what one descriptor says of one scale.
type cue struct {
	term string
	// scale indexes kg.Scales.
	scale int
	claim taste.Claim
	// isAmbiguous marks a word that is as often said of a flavour or a colour as of the wine.
	isAmbiguous bool
}

func listedCues() (cues []cue) {
	scale := -1
	for line := range strings.Lines(cueList) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			scale = slices.Index(kg.Scales[:], kg.Scale(strings.ToUpper(strings.Trim(line, "[]"))))
			continue
		}
		var low, high, weight float64
		if _, err := fmt.Sscanf(line, "%f-%f | %f |", &low, &high, &weight); err != nil || scale < 0 {
			panic(fmt.Sprintf("cues.txt: %q: %v", line, err)) // The list is ours, and tested.
		}
		for entry := range strings.SplitSeq(line[strings.LastIndex(line, "| ")+2:], ", ") {
			term, isAmbiguous := strings.CutPrefix(entry, "?")
			cues = append(cues, cue{term, scale, taste.Claim{Low: low / 100, High: high / 100, Weight: weight}, isAmbiguous})
		}
	}
	return cues
}
