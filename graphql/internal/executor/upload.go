package executor

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"sitegraph/graphql/internal/limits"
	"sitegraph/internal/base/admit"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/site/option"
)

// uploadTime is how long a large body may take to arrive.
const uploadTime = 10 * time.Minute

func uploadTooLarge(limit int64) *gqlerror.Error {
	return limits.Exceeded("upload", "the files are over the upload limit of %s; compress them, send fewer at a time, "+
		"or ask the server's operator to raise %s", jobs.FormatSize(limit), option.MaxUpload)
}

// fromBody reads a POST. The body may be large enough to hold files up to the upload limit in base64, because
// whether it holds any is known only once it is decoded.
func (e *Engine) fromBody(w http.ResponseWriter, r *http.Request, upload *admit.Ticket) (request Request, err error) {
	limit := e.service.Jobs.Limits().MaxUpload
	maxBody := (limit+2)/3*4 + limits.MaxBytes
	if r.ContentLength > maxBody {
		return request, uploadTooLarge(limit)
	}
	if r.ContentLength < 0 || r.ContentLength > limits.MaxBytes {
		control := http.NewResponseController(w) // A writer that can't set deadlines has none.
		_ = control.SetReadDeadline(time.Now().Add(uploadTime))
		_ = control.SetWriteDeadline(time.Now().Add(uploadTime + 2*timeLimit))
	}
	body := http.MaxBytesReader(w, r.Body, maxBody)
	head, err := io.ReadAll(io.LimitReader(body, limits.MaxBytes+1))
	if err == nil && len(head) <= limits.MaxBytes {
		err = DecodeJSON(bytes.NewReader(head), &request)
	} else if err == nil {
		err = decodeUpload(r.Context(), io.MultiReader(bytes.NewReader(head), body), limit, upload, &request)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = uploadTooLarge(limit)
	}
	return request, err
}

// decodeUpload receives a large body into a temporary file, so that it takes no memory while it arrives, while it
// waits for its turn, or if it is over the limit.
func decodeUpload(ctx context.Context, body io.Reader, limit int64, upload *admit.Ticket, into *Request) error {
	file, err := os.CreateTemp("", "sitegraph-upload-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()

	var counted jsonCounter
	size, err := io.Copy(io.MultiWriter(file, &counted), body)
	switch {
	case err != nil:
		return err
	case counted.outside > limits.MaxBytes: // Once decoded, so many values would take far more memory than a file.
		return limits.TooLarge()
	case counted.content > limit+limits.MaxBytes:
		return uploadTooLarge(limit)
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	if err := upload.Reserve(ctx, size*jobs.BytesPerUploadByte); err != nil {
		return err
	}
	return DecodeJSON(io.NewSectionReader(file, 0, size), into)
}

// jsonCounter measures the JSON that is written to it, without decoding it.
type jsonCounter struct {
	outside int64 // the bytes that are not within a string
	content int64 // the fewest bytes that the strings can stand for, given that any of them may be base64

	inString, escaped, notBase64 bool
	length                       int64 // of the current string, with each escape counted as one byte
}

var isBase64 = func() (table [256]bool) {
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=" {
		table[c] = true
	}
	return table
}()

func (j *jsonCounter) Write(data []byte) (int, error) {
	for _, c := range data {
		switch {
		case !j.inString:
			j.outside++
			j.inString, j.notBase64, j.length = c == '"', false, 0
		case j.escaped:
			j.escaped = false
			if j.length++; c == 'u' {
				j.length -= 4 // for the hexadecimal digits that follow
			}
		case c == '\\':
			j.escaped = true
		case c != '"':
			j.length++
			j.notBase64 = j.notBase64 || !isBase64[c]
		case j.notBase64:
			j.inString, j.content = false, j.content+j.length
		default:
			j.inString, j.content = false, j.content+j.length/4*3
		}
	}
	return len(data), nil
}

// checkSizes refuses an operation whose files are over the upload limit, or whose other variables are over the
// limit for any request.
func checkSizes(operation *graphql.OperationContext, limit int64) *gqlerror.Error {
	sent, decoded := fileSizes(operation)
	if int64(decoded) > limit {
		return uploadTooLarge(limit)
	}
	if textSize(operation.Variables)-sent > limits.MaxBytes {
		return limits.TooLarge()
	}
	return nil
}

// fileSizes returns the bytes in an operation's files, as they were sent and with base64 decoded.
func fileSizes(operation *graphql.OperationContext) (sent, decoded int) {
	for _, file := range filesOf(operation) {
		text, _ := file["text"].(string)
		encoded, _ := file["base64"].(string)
		sent += len(text) + len(encoded)
		decoded += len(text) + base64.RawStdEncoding.DecodedLen(len(strings.TrimRight(encoded, "=")))
	}
	return sent, decoded
}

// filesOf returns the values of the FileInput arguments of an operation's root fields.
func filesOf(operation *graphql.OperationContext) (files []map[string]any) {
	for _, field := range graphql.CollectFields(operation, operation.Operation.SelectionSet, []string{"Mutation"}) {
		for name, value := range field.ArgumentMap(operation.Variables) {
			if field.Definition.Arguments.ForName(name).Type.Name() != "FileInput" {
				continue
			}
			for _, item := range graphql.CoerceList(value) {
				file, _ := item.(map[string]any)
				files = append(files, file)
			}
		}
	}
	return files
}

func textSize(value any) (size int) {
	switch value := value.(type) {
	case string:
		return len(value)
	case []string: // a lone value that was made a list
		return len(strings.Join(value, ""))
	case []map[string]any:
		for _, item := range value {
			size += textSize(item)
		}
	case []any:
		for _, item := range value {
			size += textSize(item)
		}
	case map[string]any:
		for _, item := range value {
			size += textSize(item)
		}
	}
	return size
}
