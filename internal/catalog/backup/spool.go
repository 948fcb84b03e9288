package backup

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/s2"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// spool keeps the passes of a dump on disk until it is known what counts of each. It is a store.DumpSink.
type spool struct {
	file       *os.File
	compressed *s2.Writer
	records    *gob.Encoder

	pass int
	// lastPass is the pass that counts for an owner, if that is not the first.
	lastPass map[kg.ID]int
}

// record is one node of a pass, with its edges, as lines of the archive.
type record struct {
	Pass  int
	Owner kg.ID
	Ref   int64
	Node  []byte
	Blobs []blobUse

	Edges []byte
	// Ends has the other node of each line of Edges.
	Ends []int64
}

func newSpool(dir string) (*spool, error) {
	file, err := scratchFile(dir)
	if err != nil {
		return nil, err
	}
	compressed := s2.NewWriter(file)
	return &spool{file: file, compressed: compressed, records: gob.NewEncoder(compressed), lastPass: map[kg.ID]int{}}, nil
}

// scratchFile has no name, so nothing is left of it however the process ends.
func scratchFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "backup-*")
	if err != nil {
		return nil, fmt.Errorf("make a temporary file for the backup: %w", err)
	}
	return file, os.Remove(file.Name())
}

func (s *spool) close() error { return errors.Join(s.compressed.Close(), s.file.Close()) }

func (s *spool) Replace(owners []kg.ID) {
	s.pass++
	for _, owner := range owners {
		s.lastPass[owner] = s.pass
	}
}

func (s *spool) Add(node store.RawNode, edges []store.RawEdge) error {
	r := record{Pass: s.pass, Owner: node.Owner, Ref: node.Ref, Blobs: blobsOf(node)}
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	lines.SetEscapeHTML(false)
	if err := errors.Join(convertAll(node.Properties, encodeValue), lines.Encode(node)); err != nil {
		return fmt.Errorf("a node labelled %v: %w", node.Labels, err)
	}
	nodeBytes := out.Len()
	for _, edge := range edges {
		if err := errors.Join(convertAll(edge.Properties, encodeValue), lines.Encode(edge)); err != nil {
			return fmt.Errorf("a relationship of the type %s: %w", edge.Type, err)
		}
		other := edge.To
		if other == node.Ref {
			other = edge.From
		}
		r.Ends = append(r.Ends, other)
	}
	r.Node, r.Edges = out.Bytes()[:nodeBytes], out.Bytes()[nodeBytes:]
	return s.records.Encode(&r)
}

// each visits the records that no later pass has replaced.
func (s *spool) each(visit func(*record) error) error {
	if err := s.compressed.Close(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for records := gob.NewDecoder(s2.NewReader(s.file)); ; {
		var r record
		err := records.Decode(&r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && r.Pass == s.lastPass[r.Owner] {
			err = visit(&r)
		}
		if err != nil {
			return err
		}
	}
}
