package search

import "math"

// A page's relevance is a sum of points. Each field is scored with BM25 (Robertson and Zaragoza), and saturates
// separately. So repeating a word in the body never makes up for its absence from the title, and every point can be
// attributed to one factor.

// points holds what each factor earned.
type points [factorCount]float32

// most is what each factor can earn.
var most = [factorCount]float64{
	title: 5, h1: 2.5, headings: 2.2, description: 2.2, keywords: 2, address: 2.2, alt: 2, navigation: 0.3, body: 1.5,
	opening: 0.6, anchors: 4, together: 3, exactName: 4, pageRank: 7,
}

// closeness is the weight, in each field, of the query's words appearing close together. naming is the weight of the
// query being the field's whole name.
var (
	closeness = [fieldCount]float64{
		title: 2, h1: 1, headings: 1, description: 0.7, keywords: 0.7, address: 0.5, alt: 0.4, navigation: 0.02, body: 0.25,
	}
	naming = [fieldCount]float64{title: 1.5, h1: 0.7, headings: 0.4, address: 0.6}
)

const (
	openingWords = 50
	nearWords    = 5   // words this far apart are still together, though less so
	halfCount    = 0.8 // BM25's k1: the count that earns half of a field's points
	lengthEffect = 0.5 // BM25's b
	halfRank     = 6   // the rank, as a multiple of the mean, that earns half of its points
	halfText     = 6   // the points for a page's own words at which its rank counts by half
)

// saturate grows from 0 towards 1, and is a half at half.
func saturate(x, half float64) float64 { return x / (x + half) }

// scorer gives points for one query.
type scorer struct {
	*session
	*parsedQuery
	shares []float64 // of each word, by its rarity; they add up to 1
}

// newScorer returns nil if no page can match.
func newScorer(x *session, q *parsedQuery) *scorer {
	s, sum := &scorer{x, q, make([]float64, len(q.words))}, 0.0
	for i, word := range q.words {
		having := x.pagesWith(word)
		if having == 0 {
			return nil
		}
		s.shares[i] = math.Log(1 + float64(len(x.ids))/float64(having))
		sum += s.shares[i]
	}
	for i := range s.shares {
		s.shares[i] /= sum
	}
	return s
}

func (p *points) add(f factor, share float64) { p[f] += float32(most[f] * share) }

func (p *points) sum() (sum float64) {
	for _, earned := range p {
		sum += float64(earned)
	}
	return sum
}

// score gives all the points but those for links.
func (s *scorer) score(m *match, rank float64) (p points) {
	for word, places := range m.places {
		s.addFields(&p, &m.layout, places, s.shares[word])
	}
	for _, pair := range s.pairs {
		p.add(together, saturate(nearness(&m.layout, m.places[pair[0]], m.places[pair[1]]), 1)/float64(len(s.pairs)))
	}
	var named [fieldCount]bool
	evidence := 0.0
	for _, place := range m.named {
		if field := m.layout.fieldAt(place); !named[field] {
			named[field], evidence = true, evidence+naming[field]
		}
	}
	p.add(exactName, saturate(evidence, 1))
	// Rank counts only as much as the page's text matches. Otherwise a site's index page would rank high in every
	// search.
	p.add(pageRank, saturate(rank*float64(len(s.ids)), halfRank)*saturate(p.sum(), halfText))
	return p
}

func (s *scorer) addFields(p *points, l *layout, places []int, share float64) {
	var counts [fieldCount]float64
	early := 0.0
	for _, place := range places {
		field := l.fieldAt(place)
		if counts[field]++; field == body && place < l.start(body)+openingWords {
			early++
		}
	}
	for field := range fieldCount {
		norm := 1 - lengthEffect + lengthEffect*float64(l.length(field))/s.meanLength[field]
		p.add(field, share*saturate(counts[field]/norm, halfCount*patience(field)))
	}
	p.add(opening, share*saturate(early, halfCount))
}

// patience makes repeated words saturate more slowly in running text.
func patience(field factor) float64 {
	if field == body {
		return 2.5
	}
	return 1
}

// nearness scores how closely one word precedes another. The reverse order counts as one position further apart.
func nearness(l *layout, first, second []int) (sum float64) {
	var byField [fieldCount]float64
	next := 0
	for _, place := range first {
		for next < len(second) && second[next] <= place {
			next++
		}
		field, distance := l.fieldAt(place), nearWords+1
		if next < len(second) && second[next] < l[field] {
			distance = second[next] - place
		}
		if next > 0 && second[next-1] >= l.start(field) {
			distance = min(distance, max(2, place-second[next-1]+1))
		}
		if distance <= nearWords {
			byField[field] += 1 / float64(distance*distance)
		}
	}
	for field, near := range byField {
		sum += closeness[field] * math.Log2(1+near)
	}
	return sum
}

// addAnchors gives the points for the links that have each word, and for those that say just the query.
func (s *scorer) addAnchors(hits []*Hit) {
	const half = 3 // the logarithm of the number of links that earns half
	links := make([]int32, len(s.ids))
	add := func(share float64, keys ...key) {
		s.countLinks(links, keys)
		for _, hit := range hits {
			hit.points.add(anchors, share*saturate(math.Log2(1+float64(links[hit.number])), half))
		}
	}
	add(0.5, s.names...)
	for i, word := range s.words {
		add(0.5*s.shares[i], word)
	}
}
