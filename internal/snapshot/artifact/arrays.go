package artifact

import (
	"encoding/binary"
	"errors"
	"io"
	"unsafe"
)

// Number is a type whose arrays are written as they lie in memory. A cache never leaves its machine, so their byte order
// doesn't matter.
type Number interface {
	~uint8 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~float32 | ~float64
}

func bytesOf[T Number](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(*new(T))))
}

// WriteArray writes a large array without encoding or copying it.
func WriteArray[T Number](w io.Writer, items []T) error {
	if err := binary.Write(w, binary.LittleEndian, int64(len(items))); err != nil {
		return err
	}
	_, err := w.Write(bytesOf(items))
	return err
}

// ReadArray reads what WriteArray wrote.
func ReadArray[T Number](r *io.SectionReader, items *[]T) error {
	var length int64
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return err
	}
	if length < 0 || length > r.Size() {
		return errors.New("an array is longer than its file")
	}
	*items = make([]T, length)
	_, err := io.ReadFull(r, bytesOf(*items))
	return err
}
