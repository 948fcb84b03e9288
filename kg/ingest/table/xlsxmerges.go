package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
)

// merge is a cell that spans several rows, as a winery's name beside its wines does.
type merge struct{ column, lastLine int }

var mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)`)

// mergesOf lists a sheet's merged cells by their first line. They follow its rows, and searching
// the bytes for them takes a small part of the time that parsing the sheet twice would.
func (b *workbook) mergesOf(s sheet) (map[int][]merge, error) {
	content, err := b.open(s.part)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	merges := map[int][]merge{}
	for tags := bufio.NewReader(content); ; {
		tag, err := tags.ReadSlice('<')
		if errors.Is(err, io.EOF) {
			return merges, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		if !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if parts := mergeTag.FindSubmatch(tag); parts != nil {
			first, _ := strconv.Atoi(string(parts[2])) // The pattern admits only digits.
			last, _ := strconv.Atoi(string(parts[3]))
			if column := columnOf(string(parts[1])); last > first && column < MaxColumns {
				merges[first] = append(merges[first], merge{column, last})
			}
		}
	}
}

// spans holds, by column, the merged cell that reaches down from an earlier row.
type spans []span

type span struct {
	value    string
	lastLine int
}

// fill gives a row the values that reach into it, and notes those that start in it. It also returns
// the bytes that it added.
func (s *spans) fill(line int, cells []string, starting []merge) (_ []string, added int) {
	for column, above := range *s {
		if line > above.lastLine {
			continue
		}
		if cells = widened(cells, column+1); cells[column] == "" {
			cells[column], added = above.value, added+len(above.value)
		}
	}
	for _, m := range starting {
		if m.column < len(cells) {
			*s = widened(*s, m.column+1)
			(*s)[m.column] = span{cells[m.column], m.lastLine}
		}
	}
	return cells, added
}

func widened[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}
