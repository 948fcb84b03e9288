package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/winegraph/winegraph/kg"
)

// maxParquetMemory bounds what is decoded at once: a dictionary and a page of each column.
const maxParquetMemory = 1 << 30

var errPageSize = errors.New("a page is larger than it says")

// pageChecker finds out what a row group would cost before the library decodes it. The library
// allocates whatever a page claims, and running out of memory cannot be recovered from.
type pageChecker struct {
	walk *walk
	file io.ReaderAt
	zstd *zstd.Decoder
	// held is the memory of the group's columns so far.
	held int64
}

func (w *walk) checkPages(content io.ReaderAt, file *parquet.File, leaves []parquet.LeafColumn) error {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return err
	}
	defer decoder.Close()
	for _, group := range file.Metadata().RowGroups {
		checker := pageChecker{walk: w, file: content, zstd: decoder}
		for i := range group.Columns {
			if err := checker.column(&group.Columns[i].MetaData, leaves[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *pageChecker) afford(size int64) error {
	if err := checkExpansion(c.held+size, c.walk.size); err != nil || c.held+size <= maxParquetMemory {
		return err
	}
	return kg.Errorf(kg.LimitExceeded, "its pages need more than %d MiB of memory; write it with smaller row groups", maxParquetMemory>>20)
}

func (c *pageChecker) column(chunk *format.ColumnMetaData, leaf parquet.LeafColumn) error {
	pages := bufio.NewReader(io.NewSectionReader(c.file, cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset), chunk.TotalCompressedSize))
	var largest int64
	for {
		if _, err := pages.Peek(1); errors.Is(err, io.EOF) {
			c.held += largest
			return c.afford(0)
		}
		p := parquetPage{leaf: leaf, codec: chunk.Codec}
		if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(pages)).Decode(&p.PageHeader); err != nil {
			return err
		}
		size, err := c.page(&p, pages)
		if err != nil {
			return err
		}
		if p.Type == format.DictionaryPage {
			c.held += size
		} else {
			largest = max(largest, size)
		}
		if leaf.MaxRepetitionLevel > 0 {
			// All the items of all the pages may be one row's, each a parquet.Value.
			const valueBytes = 24
			c.held += p.values * valueBytes
		}
	}
}

// page returns the bytes that a page takes once it is decoded.
func (c *pageChecker) page(p *parquetPage, pages io.Reader) (int64, error) {
	if err := p.describe(); err != nil {
		return 0, err
	}
	size := int64(max(p.UncompressedPageSize, p.CompressedPageSize)) + p.values*p.bytesPerValue()
	if err := cmp.Or(c.walk.declare(int64(p.UncompressedPageSize)), c.afford(size)); err != nil {
		return 0, err
	}
	packed := make([]byte, p.CompressedPageSize)
	if _, err := io.ReadFull(pages, packed); err != nil {
		return 0, err
	}
	content, err := c.unpack(p.codec, packed[p.levelBytes:], int(p.UncompressedPageSize))
	if err != nil {
		return 0, err
	}
	shared, err := p.checkDeltas(content)
	return size + shared, cmp.Or(err, c.afford(size+shared))
}

// unpack stops at the stated size, where the library's codecs do not.
func (c *pageChecker) unpack(codec format.CompressionCodec, packed []byte, size int) (content []byte, err error) {
	var stream io.Reader
	switch {
	case len(packed) == 0:
	case codec == format.Gzip:
		stream, err = gzip.NewReader(bytes.NewReader(packed))
	case codec == format.Brotli:
		stream = brotli.NewReader(bytes.NewReader(packed))
	case codec == format.Zstd:
		stream, err = c.zstd, c.zstd.Reset(bytes.NewReader(packed))
	default:
		if claimed, _ := snappy.DecodedLen(packed); codec == format.Snappy && claimed > size { // Decode reports the error.
			return nil, errPageSize
		}
		// LZ4 cannot pack more than 255 to 1.
		content, err = parquet.LookupCompressionCodec(codec).Decode(make([]byte, 0, size), packed)
	}
	if stream != nil && err == nil {
		content, err = io.ReadAll(io.LimitReader(stream, int64(size)+1))
	}
	if len(content) > size {
		return nil, errPageSize
	}
	return content, err
}

type parquetPage struct {
	format.PageHeader
	leaf  parquet.LeafColumn
	codec format.CompressionCodec

	values   int64
	encoding format.Encoding
	// levelBytes stand before the packed part of a version 2 page.
	levelBytes int64
}

// describe reads the part of the header that goes with the page's type.
func (p *parquetPage) describe() error {
	switch p.Type {
	case format.DataPage:
		p.values, p.encoding = int64(p.DataPageHeader.V.NumValues), p.DataPageHeader.V.Encoding
	case format.DictionaryPage:
		p.values, p.encoding = int64(p.DictionaryPageHeader.V.NumValues), p.DictionaryPageHeader.V.Encoding
	case format.DataPageV2:
		header := p.DataPageHeaderV2.V
		p.values, p.encoding = int64(header.NumValues), header.Encoding
		p.levelBytes = int64(header.RepetitionLevelsByteLength) + int64(header.DefinitionLevelsByteLength)
		if header.IsCompressed.Valid && !header.IsCompressed.V {
			p.codec = format.Uncompressed
		}
	}
	if min(p.values, p.levelBytes, int64(p.UncompressedPageSize), int64(p.CompressedPageSize)-p.levelBytes) < 0 {
		return errPageSize
	}
	return nil
}

func (p *parquetPage) bytesPerValue() int64 {
	const levels, index = 2, 4
	kind := p.leaf.Node.Type()
	switch {
	case p.encoding == format.RLEDictionary, p.encoding == format.PlainDictionary && p.Type != format.DictionaryPage: //nolint:staticcheck // Writers still use it.
		return levels + index
	case p.encoding == format.Plain && kind.Kind() != parquet.ByteArray:
		// These are used where they lie.
		return levels
	case kind.Kind() == parquet.FixedLenByteArray:
		return levels + int64(max(kind.Length(), 0))
	}
	return levels + int64(max(kind.Length()/8, index))
}

// checkDeltas holds the runs of a delta encoding, which count their values themselves, to the
// header's count. It returns the size of the texts if they share their beginnings.
func (p *parquetPage) checkDeltas(content []byte) (int64, error) {
	if p.encoding != format.DeltaBinaryPacked && p.encoding != format.DeltaLengthByteArray && p.encoding != format.DeltaByteArray {
		return 0, nil
	}
	for _, deepest := range []int{p.leaf.MaxRepetitionLevel, p.leaf.MaxDefinitionLevel} {
		if p.Type == format.DataPage && deepest > 0 {
			content = content[4+int64(binary.LittleEndian.Uint32(content)):]
		}
	}
	rest, err := skipDeltas(content, p.values)
	if err != nil || p.encoding != format.DeltaByteArray {
		return 0, err
	}
	if _, err := skipDeltas(rest, p.values); err != nil {
		return 0, err
	}
	return int64(parquet.DeltaByteArray.EstimateDecodeByteArraySize(content)), nil
}

// skipDeltas returns what follows a DELTA_BINARY_PACKED run of at most so many values.
func skipDeltas(content []byte, most int64) ([]byte, error) {
	run := bytes.NewBuffer(content)
	number := func() uint64 {
		value, _ := binary.ReadUvarint(run) // The library reports a run that is cut short.
		return value
	}
	blockValues, parts, values, _ := number(), number(), number(), number()
	if values > uint64(most) {
		return nil, errPageSize
	}
	// The first value was in the header. Each block is a least delta, each part's bit width, and the parts.
	for done := uint64(1); done < values && parts > 0 && run.Len() > 0; {
		number()
		for _, width := range run.Next(int(parts)) {
			if done < values {
				run.Next(int(blockValues / parts * uint64(width) / 8))
				done += blockValues / parts
			}
		}
	}
	return run.Bytes(), nil
}
