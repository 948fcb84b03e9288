package ingest_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func TestParquetInEveryCodecAndEncoding(t *testing.T) {
	type wine struct {
		Title  string   `parquet:"title,delta"`
		Text   *string  `parquet:"text"`
		Points int32    `parquet:"points,delta"`
		Winery string   `parquet:"winery,dict"`
		Grapes []string `parquet:"grapes,list"`
	}
	wines := make([]wine, 700)
	for i := range wines {
		wines[i] = wine{fmt.Sprint("Elm Lot ", i*i), new(strings.Repeat("Plum. ", i%9)), int32(80 + i%17), "Elm", []string{"Merlot", "Malbec"}[:i%3]}
	}
	want := records(t, parquetOf(t, wines), ingest.Options{})
	require.Len(t, want, len(wines))
	for _, codec := range []compress.Codec{&parquet.Snappy, &parquet.Gzip, &parquet.Brotli, &parquet.Zstd, &parquet.Lz4Raw} {
		for _, version := range []int{1, 2} {
			content := parquetOf(t, wines, parquet.Compression(codec), parquet.DataPageVersion(version), parquet.PageBufferSize(2000))
			assert.Equal(t, want, records(t, content, ingest.Options{}), "%v, version %d", codec, version)
		}
	}
}

// onePage is a Parquet file whose only column is one page, as given.
func onePage(t *testing.T, codec format.CompressionCodec, header format.PageHeader, body []byte) string {
	t.Helper()
	type wine struct{ Title *string }
	honest := parquetOf(t, []wine{{new("Elm")}})
	file, err := parquet.OpenFile(strings.NewReader(honest), int64(len(honest)))
	require.NoError(t, err)
	header.CompressedPageSize = int32(len(body))
	page, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	require.NoError(t, err)
	chunk := &file.Metadata().RowGroups[0].Columns[0].MetaData
	chunk.Codec, chunk.DataPageOffset, chunk.TotalCompressedSize = codec, 4, int64(len(page)+len(body))
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), file.Metadata())
	require.NoError(t, err)
	return "PAR1" + string(binary.LittleEndian.AppendUint32(slices.Concat(page, body, footer), uint32(len(footer)))) + "PAR1"
}

func TestAParquetPageCannotClaimMuchMemory(t *testing.T) {
	const many = 1 << 27
	number := func(n uint64) []byte { return binary.AppendUvarint(nil, n) }
	// levels says that so many values are present.
	levels := func(values uint64) []byte { return append(number(values<<1), 1) }
	page := func(codec format.CompressionCodec, encoding format.Encoding, values, size int32, body []byte) string {
		header := format.PageHeader{Type: format.DataPageV2, UncompressedPageSize: size}
		header.DataPageHeaderV2.Valid, header.DataPageHeaderV2.V = true, format.DataPageHeaderV2{
			NumValues: values, NumRows: values, Encoding: encoding, DefinitionLevelsByteLength: int32(len(levels(uint64(values)))),
		}
		return onePage(t, codec, header, append(levels(uint64(values)), body...))
	}
	// deltas counts up from first in equal steps, which takes two bytes for 65,536 values.
	deltas := func(values, first, step uint64) []byte {
		blocks := bytes.Repeat(append(number(step<<1), 0), int(values+65534)/65536)
		return slices.Concat(number(65536), number(1), number(values), number(first<<1), blocks)
	}
	files := map[string]string{
		"values":          page(format.Uncompressed, format.Plain, many, 20, nil),
		"Snappy":          page(format.Snappy, format.Plain, 1, 20, append(number(many), 0, 0)),
		"lengths":         page(format.Uncompressed, format.DeltaLengthByteArray, 1, 9000, deltas(many, 0, 0)),
		"suffixes":        page(format.Uncompressed, format.DeltaByteArray, 1, 9000, append(deltas(1, 0, 0), deltas(many, 0, 0)...)),
		"shared prefixes": page(format.Uncompressed, format.DeltaByteArray, 20_000, 30_000, slices.Concat(deltas(20_000, 0, 1), deltas(20_000, 1, 0), make([]byte, 20_000))),
	}
	for _, codec := range []compress.Codec{&parquet.Gzip, &parquet.Brotli, &parquet.Zstd} {
		packed, err := codec.Encode(nil, make([]byte, 40<<20))
		require.NoError(t, err)
		files[codec.String()] = page(codec.CompressionCodec(), format.Plain, 1, 20, packed)
	}
	for name, content := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := read(t, content, ingest.Options{})
		runtime.ReadMemStats(&after)
		require.Error(t, err, name)
		assert.Regexp(t, "a page is larger than it says|zip bomb", err.Error(), name)
		assert.NotEqual(t, kg.Internal, kg.CodeOf(err), name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(32<<20), name)
	}
}
