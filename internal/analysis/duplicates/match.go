package duplicates

import "github.com/samber/lo"

// bucketSize is the most leaders in one bucket, which bounds the comparisons for each text. Only text from a template
// fills a bucket, and texts that share more than the template also meet in other buckets.
const bucketSize = 8

// match says which text leads a text's group, and how alike the two are.
type match struct{ leader, similarity int }

// matchTexts assigns each text, in order, to the most similar earlier leader that reaches the threshold. A text with no
// such leader becomes one. Texts are compared only with leaders, so dissimilar texts cannot be chained together.
func matchTexts(texts []*fingerprint, threshold int) []match {
	bucketsOf, bucketCount := sharedBuckets(texts, bandWidth(threshold))
	leaders := make([][]int32, bucketCount)
	lastTriedBy := make([]int, len(texts))
	matches := make([]match, len(texts))
	for i, text := range texts {
		best := match{i, threshold - 1}
		for _, bucket := range bucketsOf[i] {
			for _, leader := range leaders[bucket] {
				if lastTriedBy[leader] == i {
					continue
				}
				lastTriedBy[leader] = i
				if similarity := text.sketch.similarity(&texts[leader].sketch); similarity > best.similarity {
					best = match{int(leader), similarity}
				}
			}
		}
		if best.leader == i {
			best.similarity = identical
			enrol(leaders, bucketsOf[i], i)
		}
		matches[i] = best
	}
	return matches
}

func enrol(leaders [][]int32, buckets []int32, text int) {
	for _, bucket := range buckets {
		if len(leaders[bucket]) < bucketSize {
			leaders[bucket] = append(leaders[bucket], int32(text))
		}
	}
}

// bandWidth chooses bands that two texts at the threshold share with a chance of at least 98%. For a similarity s
// and a width w, that chance is 1 − (1 − sʷ)^(bins/w).
func bandWidth(threshold int) int {
	if threshold >= 80 {
		return 8
	}
	return 4
}

// sharedBuckets numbers the bands that several texts agree in, and lists those of each text.
func sharedBuckets(texts []*fingerprint, width int) (bucketsOf [][]int32, count int32) {
	const binsAtOnce = 32 // Those fill a cache line, and fetching one costs more than hashing it.
	bucketsOf = make([][]int32, len(texts))
	bands := lo.Times(binsAtOnce/width, func(int) []uint64 { return make([]uint64, len(texts)) })
	for start := 0; start < bins; start += binsAtOnce {
		for i, text := range texts {
			for band := 0; band < len(bands) && text.words >= minNearWords; band++ {
				bands[band][i] = text.sketch.band(start+band*width, width)
			}
		}
		for _, keys := range bands {
			for members := range sameKeys(keys) {
				for _, text := range members {
					bucketsOf[text] = append(bucketsOf[text], count)
				}
				count++
			}
		}
	}
	return bucketsOf, count
}
