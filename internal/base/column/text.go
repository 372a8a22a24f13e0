package column

import (
	"math"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/fxamacker/cbor/v2"
	"github.com/samber/lo"
)

// blockRows is how many rows' texts are copied out of a mapping together. A block makes a pass over all rows cheap,
// and is small enough that reading one row stays cheap too.
const blockRows = 256

// Texts is a column of strings. Its rows must be set in rising order, each at most once.
type Texts struct {
	ends, arena array
	blocks      []atomic.Pointer[textBlock] // only for a mapped column
}

// textBlock is a copy of a part of the arena.
type textBlock struct {
	start int64
	text  string
}

func (c *Texts) arrays() []*array { return []*array{&c.ends, &c.arena} }

func (c *Texts) mapped() { c.blocks = make([]atomic.Pointer[textBlock], c.ends.len()/blockRows+1) }

// Set gives a row its value.
func (c *Texts) Set(row int, text string) {
	if text == "" {
		return
	}
	for skipped := c.ends.len(); skipped < row; skipped++ {
		c.ends.set(skipped, int64(len(c.arena.data)))
	}
	c.arena.data = append(c.arena.data, text...)
	c.ends.set(row, int64(len(c.arena.data)))
}

// At returns a row's value.
func (c *Texts) At(row int) string {
	start, end := c.start(row), c.ends.at(row)
	if end <= start {
		return ""
	}
	if c.blocks == nil {
		return unsafe.String(&c.arena.data[start], end-start) // the arena only grows, so these bytes never change
	}
	block := c.blocks[row/blockRows].Load()
	if block == nil {
		block = c.copyBlock(row / blockRows)
	}
	return block.text[start-block.start : end-block.start]
}

func (c *Texts) start(row int) int64 {
	if row == 0 {
		return 0
	}
	return c.ends.at(row - 1)
}

func (c *Texts) copyBlock(number int) *textBlock {
	start, end := c.start(number*blockRows), c.start(min((number+1)*blockRows, c.ends.len()))
	block := &textBlock{start, string(c.arena.data[start:end])}
	runtime.KeepAlive(c.arena.file)
	c.blocks[number].Store(block)
	return block
}

// Labels is a column of strings that mostly repeat, such as media types. Each is held once, and a row holds its number.
type Labels struct {
	rows    Ints[int] // 0 for the empty string
	names   Texts
	numbers map[string]int // only while the column is built
}

func (c *Labels) arrays() []*array { return append(c.names.arrays(), &c.rows.array) }

func (c *Labels) mapped() { c.names.mapped() }

// Set gives a row its value.
func (c *Labels) Set(row int, text string) {
	number := c.numbers[text]
	if number == 0 && text != "" {
		if c.numbers == nil {
			c.numbers = map[string]int{}
		}
		number = len(c.numbers) + 1
		c.numbers[text] = number
		c.names.Set(number, text)
	}
	c.rows.Set(row, number)
}

// At returns a row's value.
func (c *Labels) At(row int) string { return c.names.At(c.rows.At(row)) }

// OptionalTexts is like Texts, but tells an absent string from an empty one.
type OptionalTexts struct {
	Texts
	present Bools
}

func (c *OptionalTexts) arrays() []*array { return append(c.Texts.arrays(), &c.present.array) }

// Set gives a row its value.
func (c *OptionalTexts) Set(row int, text *string) {
	if text != nil {
		c.present.Set(row, true)
		c.Texts.Set(row, *text)
	}
}

// At returns a row's value.
func (c *OptionalTexts) At(row int) *string {
	if !c.present.At(row) {
		return nil
	}
	return new(c.Texts.At(row))
}

// Encoded is a column of structs, slices or maps, each held in CBOR. Reading one decodes it, which is many times
// slower than reading a number or a text. Its rows must be set in rising order, each at most once.
type Encoded[T any] struct{ Texts }

// cborNull is how a nil pointer, slice or map is encoded.
const cborNull = "\xf6"

// The decoder takes whatever the encoder gives: crawled text need not be UTF-8, and lists may be long.
var decoder, _ = cbor.DecOptions{
	UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
}.DecMode()

// Set gives a row its value. It panics for a type that CBOR can't hold.
func (c *Encoded[T]) Set(row int, value T) {
	if data := lo.Must(cbor.Marshal(value)); string(data) != cborNull {
		c.Texts.Set(row, string(data))
	}
}

// At returns a copy of a row's value.
func (c *Encoded[T]) At(row int) (zero T) {
	data := c.Texts.At(row)
	if data == "" {
		return zero
	}
	var value T
	if err := decoder.Unmarshal([]byte(data), &value); err != nil {
		panic(err) // Set wrote these bytes, and a file is verified before it is mapped
	}
	return value
}
