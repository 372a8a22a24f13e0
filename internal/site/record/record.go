// Package record packs a crawl's facts into the bytes that both stores keep. Records are CBOR maps with
// numbered keys, so they can grow: an absent key means "not collected".
package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"

	"sitegraph/internal/site"
)

var (
	encoder = must(cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode())
	decoder = must(cbor.DecOptions{MaxArrayElements: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode())

	// ErrDamaged says that stored bytes are no record.
	ErrDamaged = errors.New("a stored record is damaged")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Flat is a record that its cbor tags describe in full.
type Flat interface {
	site.Entry | site.Response | site.CrawlInfo | site.Segment | site.Import | site.Task | site.Original |
		site.CheckChange | site.Letterhead | site.Handover
}

// Pack returns the bytes of a record. An Entry's ID and URL are the store's keys, and are left out.
func Pack[T Flat](value *T) []byte { return must(encoder.Marshal(value)) }

// Unpack reads what Pack wrote. No bytes leave the value as it is.
func Unpack[T Flat](data []byte, value *T) error {
	if len(data) == 0 {
		return nil
	}
	if err := decoder.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

// PackLinks returns a page's links as a count, then two varints each: the step from the last target, and the
// bits of its trait.
func PackLinks(links []site.Link) []byte {
	data := binary.AppendUvarint(make([]byte, 0, 3*len(links)+2), uint64(len(links)))
	var last site.PageID
	for _, link := range links {
		data = binary.AppendUvarint(binary.AppendVarint(data, int64(link.To-last)), uint64(link.Bits()))
		last = link.To
	}
	return data
}

// UnpackLinks reads what PackLinks wrote. No bytes are no links.
func UnpackLinks(data []byte) ([]site.Link, error) {
	count, n := binary.Uvarint(data)
	if n < 0 || count > uint64(len(data)) {
		return nil, ErrDamaged
	}
	if count == 0 {
		return nil, nil
	}
	links, last := make([]site.Link, count), site.PageID(0)
	data = data[n:]
	for i := range links {
		step, a := binary.Varint(data)
		trait, b := binary.Uvarint(data[max(a, 0):])
		if last += site.PageID(step); a <= 0 || b <= 0 || last < 0 {
			return nil, ErrDamaged
		}
		links[i] = site.Link{To: last, Trait: site.TraitOf(uint32(trait))}
		data = data[a+b:]
	}
	return links, nil
}
