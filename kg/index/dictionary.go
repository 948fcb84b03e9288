package index

import "sync"

// dictionary numbers strings from 1; 0 stands for none. A number is never taken back, so all
// snapshots share the map, and one that is newer than a snapshot finds nothing in it.
type dictionary[S ~string] struct {
	shared *lockedMap[S]
	words  paged[S]
	size   uint32
}

type lockedMap[S ~string] struct {
	sync.RWMutex
	numbers map[S]uint32
}

func newDictionary[S ~string]() dictionary[S] {
	return dictionary[S]{shared: &lockedMap[S]{numbers: map[S]uint32{}}, size: 1}
}

func (d *dictionary[S]) find(word S) uint32 {
	d.shared.RLock()
	number := d.shared.numbers[word]
	d.shared.RUnlock()
	if number >= d.size {
		return 0
	}
	return number
}

// intern needs no lock to read, since only the one editor writes.
func (d *dictionary[S]) intern(e edition, word S) uint32 {
	if number, known := d.shared.numbers[word]; known || word == "" {
		return number
	}
	number := d.size
	d.size++
	*d.words.writable(e, number) = word
	d.shared.Lock()
	d.shared.numbers[word] = number
	d.shared.Unlock()
	return number
}

// fill gives an empty dictionary the words that another listed.
func (d *dictionary[S]) fill(e edition, words []S) {
	d.words, d.shared.numbers = pagedOf(e, words), make(map[S]uint32, len(words))
	for number, word := range words {
		if word != "" {
			d.shared.numbers[word], d.size = uint32(number), uint32(number+1)
		}
	}
}
