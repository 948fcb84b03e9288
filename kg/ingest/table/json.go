package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/transform"

	"github.com/winegraph/winegraph/kg"
)

var (
	jsonLine  = regexp.MustCompile(`(?m)^\[?\s*\{\s*"[^"]*"\s*:`)
	jsonStart = regexp.MustCompile(`^(\{\s*["'}]|\[\s*([\[\]{"\d]|null|$))`)
)

// looksLikeJSON tells JSON from a CSV file whose title or first column is in brackets.
func looksLikeJSON(start []byte) bool { return jsonStart.Match(start) }

// jsonReader finds records in an array, in JSON Lines, or anywhere inside a wrapping object.
type jsonReader struct {
	input     *window
	decoder   *jsontext.Decoder
	recognise func([]string) Match
	yield     func(Row) error

	flat    flattener
	header  *Header
	emitted int
	// columns name the values of rows that are lists.
	columns []string
}

func (w *walk) readJSON(text blob, yield func(Row) error) error {
	content, err := text.open()
	if err != nil {
		return err
	}
	r := &jsonReader{input: newWindow(transform.NewReader(content, &notANumber{})), recognise: w.config.Recognise, yield: yield}
	r.decoder = new(jsontext.Decoder)
	if r.hasRecordLines() {
		return r.readLines()
	}
	r.decoder.Reset(r.input, jsontext.AllowDuplicateNames(true))
	return r.explain(r.readDocuments())
}

// hasRecordLines reports whether the first line that is not blank is a whole record.
func (r *jsonReader) hasRecordLines() bool {
	line, err := r.input.peekLine()
	for ; err == nil && len(line) > 0 && len(bytes.TrimSpace(line)) == 0; line, err = r.input.peekLine() {
		r.input.release(len(line))
	}
	r.input.rewind()
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
		return false
	}
	record, err := r.parseLine(line)
	return err == nil && r.isRecord(record) && (r.match(record.withoutReviews()).Describes || !record.holdsRecords(r.isRecord))
}

func (r *jsonReader) parseLine(line []byte) (node, error) {
	r.decoder.Reset(bytes.NewBuffer(bytes.Trim(line, ", \t\r\n"+byteOrderMark)), jsontext.AllowDuplicateNames(true))
	record, err := readNode(r.decoder)
	if err != nil {
		return record, err
	}
	if _, err := r.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return record, errors.New("more follows the object")
	}
	return record, nil
}

// readLines reads JSON Lines, where a broken line costs only itself.
func (r *jsonReader) readLines() error {
	for {
		line, err := r.input.peekLine()
		if err != nil || len(line) == 0 {
			return err
		}
		if err := checkUTF8(r.input.line, line); err != nil {
			return err
		}
		if len(bytes.TrimSpace(line)) > 0 {
			at := Row{Line: r.input.line}
			record, err := r.parseLine(line)
			if err != nil {
				at.Fault = fmt.Sprintf("it is not JSON: %v", syntaxCause(err))
			}
			if err := r.emit(at, record); err != nil {
				return err
			}
		}
		r.input.release(len(line))
	}
}

func (r *jsonReader) readDocuments() error {
	for {
		if r.decoder.PeekKind() == 0 {
			if _, err := r.decoder.ReadToken(); !errors.Is(err, io.EOF) {
				return err
			}
			return nil
		}
		before, line := r.emitted, r.nextLine()
		rest, err := r.search(true)
		if err != nil {
			return err
		}
		if r.emitted == before && len(rest.children) > 0 {
			if err := r.emit(Row{Line: line}, rest); err != nil {
				return err
			}
		}
	}
}

// search emits the records within the next value, and returns what remains of it.
func (r *jsonReader) search(top bool) (node, error) {
	switch r.decoder.PeekKind() {
	case '[':
		return r.searchArray(top)
	case '{':
		return r.searchObject()
	}
	return readNode(r.decoder)
}

func (r *jsonReader) searchObject() (node, error) {
	before, line := r.emitted, r.nextLine()
	object, err := readMembers(r.decoder, func(soFar node, name string) (node, error) {
		if namesReviews(name) && r.match(soFar).Describes {
			// These are reviews of this object, even if they have titles of their own.
			return readNode(r.decoder)
		}
		if (name == "wine" || name == "product") && r.decoder.PeekKind() == '{' {
			return r.searchSubject()
		}
		return r.search(false)
	})
	if err != nil || r.emitted > before || r.decoder.StackDepth() == 0 || !r.isRecord(object) {
		return object, err
	}
	r.release()
	return node{kind: taken}, r.emit(Row{Line: line}, object)
}

// searchSubject leaves a wine that holds no review to the object around it, which may be its review.
func (r *jsonReader) searchSubject() (node, error) {
	line := r.nextLine()
	wine, err := readNode(r.decoder)
	if match := r.match(wine); err != nil || !match.Complete || !match.Reviews {
		return wine, err
	}
	r.release()
	return node{kind: taken}, r.emit(Row{Line: line}, wine)
}

// searchArray takes the elements of an array for records once one of them is.
func (r *jsonReader) searchArray(records bool) (node, error) {
	array := node{kind: '['}
	if err := enter(r.decoder); err != nil {
		return array, err
	}
	var waiting []Row
	for item := 1; r.decoder.PeekKind() != ']'; item++ {
		at := Row{Line: r.nextLine(), Item: item}
		element, err := readNode(r.decoder)
		if err != nil {
			return array, err
		}
		if item == 1 && r.takeColumns(element) {
			continue
		}
		element = element.under(r.columns)
		waiting, array.children = append(waiting, at), append(array.children, element)
		if records = records || r.isRecord(element); !records {
			continue
		}
		r.release()
		for i, at := range waiting {
			if err := r.emit(at, array.children[i]); err != nil {
				return array, err
			}
		}
		waiting, array.children = waiting[:0], array.children[:0]
	}
	r.takeColumns(array)
	_, err := r.decoder.ReadToken()
	return array, err
}

// takeColumns notes a list of column names, which may head the rows or stand beside them.
func (r *jsonReader) takeColumns(list node) bool {
	if list.kind != '[' || len(list.children) > MaxColumns {
		return false
	}
	names := make([]string, len(list.children))
	for i, name := range list.children {
		names[i] = name.text
	}
	if !r.recognise(names).Complete {
		return false
	}
	r.columns = names
	return true
}

// nextLine is the line of the value that the decoder has just peeked at.
func (r *jsonReader) nextLine() int {
	unread := r.decoder.UnreadBuffer()
	gap := len(unread) - len(bytes.TrimLeft(unread, ",: \t\r\n"))
	return r.input.lineAt(r.decoder.InputOffset() + int64(gap))
}

func (r *jsonReader) release() { r.input.release(len(r.input.upTo(r.decoder.InputOffset()))) }

func (r *jsonReader) isRecord(value node) bool { return r.match(value).Complete }

func (r *jsonReader) match(value node) Match {
	if value.kind == '{' {
		for names := range r.flat.rows(value) {
			return r.recognise(names)
		}
	}
	return Match{}
}

func (r *jsonReader) emit(at Row, record node) error {
	if rows := record.transposed(); rows != nil {
		for i, row := range rows {
			if err := r.emit(Row{Line: at.Line, Item: i + 1}, row); err != nil {
				return err
			}
		}
		return nil
	}
	r.emitted++
	if at.Fault == "" && record.kind != '{' {
		at.Fault = "it is not a JSON object"
	}
	if at.Fault != "" {
		return r.yield(at)
	}
	for names, cells := range r.flat.rows(record) {
		if len(names) > MaxColumns {
			return kg.Errorf(kg.LimitExceeded, "the object at line %d has more than %d fields", at.Line, MaxColumns)
		}
		if isBlank(cells) {
			continue
		}
		if r.header == nil || !slices.Equal(names, r.header.Names) {
			r.header = &Header{Names: slices.Clone(names)}
		}
		at.Header, at.Cells = r.header, cells
		if err := r.yield(at); err != nil {
			return err
		}
	}
	return nil
}

// explain gives a syntax error its line.
func (r *jsonReader) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if limit := r.input.overflow; limit != nil && errors.Is(err, limit) && r.emitted == 0 {
		return kg.Errorf(kg.LimitExceeded, `%v. If it holds many reviews, name their keys with --map, or save it from pandas with orient="records"`, limit)
	}
	if !ok {
		return err
	}
	r.input.release(len(r.input.upTo(max(syntax.ByteOffset, r.input.offset))))
	if err := checkUTF8(r.input.line, r.input.wordAtStart()); err != nil {
		return err
	}
	return kg.Errorf(kg.Invalid, "line %d is not valid JSON: %v", r.input.line, syntaxCause(err))
}

func syntaxCause(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is cut short")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.Err
	}
	return err
}
