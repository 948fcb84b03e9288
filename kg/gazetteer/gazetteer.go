// Package gazetteer knows the wine world before any file does: its places, how they nest and what
// they make, and its grapes. All of that is in plain lists, which docs/gazetteer.md describes.
package gazetteer

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/names"
)

// Gazetteer never changes once it is read, and is safe for concurrent use.
type Gazetteer struct {
	// Places and Grapes are in the order of the lists.
	Places []*Place
	Grapes []*Grape
	// Version changes with anything in the lists.
	Version string

	placesByKey map[string][]*Place
	grapesByKey map[string]*Grape
	// byCode has countries by ISO code, and states by their country's code, a hyphen and their own.
	byCode      map[string]*Place
	byAdjective map[string]*Place
}

// Names are the spellings of a place or a grape.
type Names struct {
	Name    string
	Aliases []string
	// Vague lists those of the spellings that are also common words or other names, and so prove
	// nothing on their own in a title or a question.
	Vague []string
}

// Spellings lists the name, and then the aliases.
func (n *Names) Spellings() []string { return append([]string{n.Name}, n.Aliases...) }

// IsVague reports whether a spelling is one of the vague ones.
func (n *Names) IsVague(spelling string) bool {
	return slices.ContainsFunc(n.Vague, func(vague string) bool { return Key(vague) == Key(spelling) })
}

// Key is the form in which the gazetteer compares names: folded, with St. and Mt. spelled out.
func Key(name string) string { return names.Key(kg.KindRegion, name) }

//go:embed lists/*.txt
var lists embed.FS

// BuiltIn is the gazetteer that winegraph ships with.
var BuiltIn = sync.OnceValue(func() *Gazetteer {
	g, err := Extended("")
	if err != nil {
		panic(err) // The lists are ours, and tested.
	}
	return g
})

// MaxFileBytes bounds an operator's own list.
const MaxFileBytes = 4 << 20

// Extended is the built-in gazetteer with an operator's own list added.
func Extended(own string) (*Gazetteer, error) {
	if len(own) > MaxFileBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "a gazetteer file may have up to %d MiB", MaxFileBytes>>20)
	}
	if !utf8.ValidString(own) {
		return nil, kg.Errorf(kg.Invalid, "a gazetteer file must be saved as UTF-8")
	}
	r := newReader()
	files, _ := fs.Glob(lists, "lists/*.txt") // The pattern is valid.
	for _, file := range files {
		text, err := lists.ReadFile(file)
		if err == nil {
			err = r.read(file, string(text), false)
		}
		if err != nil {
			return nil, fmt.Errorf("read the built-in gazetteer: %w", err)
		}
	}
	if err := r.read("the gazetteer file", own, true); err != nil {
		return nil, err
	}
	return r.finish()
}
