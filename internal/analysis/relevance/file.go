package relevance

import (
	"cmp"
	"encoding/gob"
	"io"

	"sitegraph/internal/snapshot/artifact"
)

// writeIndex puts the gob last, since its decoder reads ahead.
func writeIndex(w io.Writer, x *Index) error {
	t, out := &x.topics, gob.NewEncoder(w)
	return cmp.Or(artifact.WriteArray(w, t.all.Keys), artifact.WriteArray(w, t.all.Weights),
		artifact.WriteArray(w, t.starts), artifact.WriteArray(w, t.sizes), artifact.WriteArray(w, x.languageOf),
		out.Encode(x.languages), out.Encode(x.fallback), out.Encode(x.usualTerms))
}

func readIndex(r *io.SectionReader) (*Index, error) {
	x := new(Index)
	t, in := &x.topics, gob.NewDecoder(r)
	return x, cmp.Or(artifact.ReadArray(r, &t.all.Keys), artifact.ReadArray(r, &t.all.Weights),
		artifact.ReadArray(r, &t.starts), artifact.ReadArray(r, &t.sizes), artifact.ReadArray(r, &x.languageOf),
		in.Decode(&x.languages), in.Decode(&x.fallback), in.Decode(&x.usualTerms))
}

// size estimates the bytes that an index takes in memory, with its postings.
func (x *Index) size() int64 { return 10*int64(x.topics.len()) + 18*int64(len(x.topics.all.Keys)) }
