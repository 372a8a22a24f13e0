package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"sitegraph/graphql/internal/limits"
)

const (
	jsonType     = "application/json"
	responseType = "application/graphql-response+json"

	timeLimit = 2 * time.Minute // the first query about a large crawl has to load it
)

// ServeHTTP follows GraphQL over HTTP. gqlgen's own transports don't: they answer 422 where it asks for 200.
func (e *Engine) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	mediaType := negotiate(strings.Join(r.Header.Values("Accept"), ","))
	status, response := e.answer(w, r, mediaType)
	response.hideInternal(r.Context())
	w.Header().Set("Content-Type", cmp.Or(mediaType, jsonType)+"; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(response) // fails only if the client has gone
}

func (e *Engine) answer(w http.ResponseWriter, r *http.Request, mediaType string) (int, *Response) {
	if mediaType == "" {
		return http.StatusNotAcceptable, refusal(gqlerror.Errorf("accept %s or %s", responseType, jsonType))
	}
	request, status, err := readRequest(w, r)
	if err != nil {
		return status, refusal(err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
	defer cancel()
	operation, errs := e.prepare(ctx, request)
	switch {
	case errs != nil && mediaType == jsonType: // older clients take any other status for a proxy's answer
		return http.StatusOK, refusal(errs...)
	case errs != nil:
		return http.StatusBadRequest, refusal(errs...)
	case r.Method == http.MethodGet && operation.Operation.Operation != ast.Query:
		w.Header().Set("Allow", "POST")
		return http.StatusMethodNotAllowed, refusal(gqlerror.Errorf("GET runs only queries; use POST"))
	}
	return http.StatusOK, e.run(ctx, operation)
}

// negotiate returns the media type that the client likes best, or "" if it takes neither.
func negotiate(accept string) string {
	best, bestWeight := "", 0.0
	for entry := range strings.SplitSeq(cmp.Or(accept, jsonType), ",") {
		mediaType, params, _ := mime.ParseMediaType(entry)
		if mediaType == "*/*" || mediaType == "application/*" {
			mediaType = jsonType
		}
		weight, _ := strconv.ParseFloat(cmp.Or(params["q"], "1"), 64)
		if (mediaType == jsonType || mediaType == responseType) && weight > bestWeight {
			best, bestWeight = mediaType, weight
		}
	}
	return best
}

// readRequest returns the request, or the status and error to refuse it with.
func readRequest(w http.ResponseWriter, r *http.Request) (request Request, status int, refused *gqlerror.Error) {
	var err error
	switch {
	case r.Method == http.MethodGet:
		request, err = fromURL(r)
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "GET, POST")
		return request, http.StatusMethodNotAllowed, gqlerror.Errorf("use GET or POST")
	case !isJSON(r.Header.Get("Content-Type")):
		return request, http.StatusUnsupportedMediaType, gqlerror.Errorf("send UTF-8 with Content-Type: %s", jsonType)
	default:
		request, err = fromBody(w, r)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return request, http.StatusRequestEntityTooLarge, limits.TooLarge()
	}
	if err == nil && request.Query == "" {
		err = errors.New("it has no query")
	}
	if err != nil {
		return request, http.StatusBadRequest,
			gqlerror.Errorf(`the request can't be read (%v); POST JSON such as {"query": "{ crawls { id } }"}`, err)
	}
	return request, 0, nil
}

func isJSON(contentType string) bool {
	mediaType, params, _ := mime.ParseMediaType(contentType)
	return mediaType == jsonType && strings.EqualFold(cmp.Or(params["charset"], "utf-8"), "utf-8")
}

func fromURL(r *http.Request) (Request, error) {
	params := r.URL.Query()
	request := Request{Query: params.Get("query"), OperationName: params.Get("operationName")}
	return request, cmp.Or(
		DecodeJSON([]byte(cmp.Or(params.Get("variables"), "null")), &request.Variables),
		DecodeJSON([]byte(cmp.Or(params.Get("extensions"), "null")), &request.Extensions))
}

func fromBody(w http.ResponseWriter, r *http.Request) (request Request, err error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limits.MaxBytes))
	if err == nil {
		err = DecodeJSON(body, &request)
	}
	return request, err
}

// DecodeJSON reads exactly one value, with its numbers as json.Number.
func DecodeJSON(data []byte, into any) error {
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errors.New(cmp.Or(wrong.Field, "it") + " can't be a JSON " + wrong.Value)
	}
	return err
}
