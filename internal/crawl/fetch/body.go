package fetch

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/gunzip"
)

// MaxPageBytes bounds a page, once it is decoded.
const MaxPageBytes = 20 << 20

const (
	maxEncodings = 4    // each costs a decoder's memory
	sniffBytes   = 1445 // as many as a browser looks at

	// Reading an unwanted body to its end keeps the connection reusable, which pays if the body is short and arrives
	// quickly.
	maxDrainBytes = 64 << 10
	maxDrainTime  = 200 * time.Millisecond
)

var errTooLarge = errors.New("too large")

func readBody(response *http.Response, req Request, result *Result, hangUp func()) error {
	typed := extract.MediaType(response.Header) != ""
	if req.Mode == Status || response.StatusCode/100 != 2 && req.Mode != Resource ||
		req.Mode == Page && typed && !extract.IsHTML(response.Header, nil) {
		drain(response, hangUp)
		return nil
	}
	body, release, err := decode(response.Body, response.Header.Values("Content-Encoding"))
	defer release()
	if err != nil {
		return err
	}
	limit := req.MaxBytes
	if req.Mode != File {
		limit = MaxPageBytes
	}
	if req.Mode == Page && !typed {
		sniffer := bufio.NewReaderSize(body, sniffBytes)
		if start, err := sniffer.Peek(sniffBytes); err != nil && !errors.Is(err, io.EOF) {
			return err
		} else if body = sniffer; !extract.IsHTML(response.Header, start) {
			return nil
		}
	}
	result.Body, err = readAll(body, min(result.Size, limit), limit)
	result.Size = len(result.Body)
	return err
}

func drain(response *http.Response, hangUp func()) {
	if response.ContentLength <= maxDrainBytes {
		defer time.AfterFunc(maxDrainTime, hangUp).Stop()
		_, _ = io.CopyN(io.Discard, response.Body, maxDrainBytes) // a failure only costs the connection
	}
}

// decode undoes the content encodings, last first. Like a browser, it passes over names that it doesn't know.
func decode(body io.Reader, header []string) (decoded io.Reader, release func(), err error) {
	var closers []io.Closer
	release = func() {
		for _, closer := range closers {
			closer.Close()
		}
	}
	for _, name := range slices.Backward(strings.Split(strings.Join(header, ","), ",")) {
		newDecoder := decoders[strings.ToLower(strings.TrimSpace(name))]
		if newDecoder == nil {
			continue
		}
		if len(closers) == maxEncodings {
			return nil, release, errors.New("too many content encodings")
		}
		buffered := bufio.NewReader(body)
		if _, err := buffered.Peek(1); errors.Is(err, io.EOF) {
			return buffered, release, nil // servers label an empty body too
		} else if err != nil {
			return nil, release, err
		}
		decoder, err := newDecoder(buffered)
		if err != nil {
			return nil, release, err
		}
		body, closers = decoder, append(closers, decoder)
	}
	return body, release, nil
}

var decoders = map[string]func(*bufio.Reader) (io.ReadCloser, error){
	"gzip": gunzip.NewReader, "x-gzip": gunzip.NewReader, "deflate": newDeflate, "br": newBrotli, "zstd": newZstd,
}

//nolint:unparam // the table of decoders sets the signature
func newBrotli(r *bufio.Reader) (io.ReadCloser, error) { return io.NopCloser(brotli.NewReader(r)), nil }

func newZstd(r *bufio.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(32<<20))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// newDeflate takes the zlib format that the name stands for, and the bare stream that some servers send.
func newDeflate(r *bufio.Reader) (io.ReadCloser, error) {
	if start, _ := r.Peek(2); len(start) == 2 && start[0]&0x0f == 8 && (int(start[0])<<8|int(start[1]))%31 == 0 {
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}
