package extract

import (
	"reflect"
	"testing"

	"sitegraph/internal/site"
)

func TestVersionRisesWithWhatAPageHolds(t *testing.T) {
	fields := 0
	for _, record := range []any{
		site.Response{}, site.Trait{}, site.Document{}, site.Block{}, site.Heading{}, site.LinkDetail{}, site.Markup{},
		site.JSONLD{}, site.Form{},
	} {
		fields += reflect.TypeOf(record).NumField()
	}
	if Version != 6 || fields != 107 {
		t.Errorf("version %d has %d fields; raise Version for a new one, and then the figures here", Version, fields)
	}
}
