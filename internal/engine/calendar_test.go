package engine

import (
	"math/rand/v2"
	"testing"
)

func TestEveryDateHasAYear(t *testing.T) {
	parts := []string{"/", "/", "-", "=", ".", "_", "2026", "1899", "06", "1", "15", "W", "june", "17000000", "00", "T", "x"}
	random, dates := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		path := "/"
		for range 1 + random.IntN(6) {
			path += parts[random.IntN(len(parts))]
		}
		if datePattern.MatchString(path) {
			if dates++; !hasYear(path) {
				t.Fatalf("%s has a date, but no year", path)
			}
		}
	}
	if dates < 500 || hasYear("/item-123456") {
		t.Errorf("%d paths had a date", dates)
	}
}
