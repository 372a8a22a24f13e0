package mention

import "sitegraph/internal/site"

// A meaning is the page that a name stands for on one source.
type meaning struct {
	*sense            // nil where it can't be told, or is no page to link
	number    int32   // of the sense in the dictionary
	share     float64 // the chance that the name means this page, rather than another that has the name
	relevance float64
}

// note counts a match of a name, and reports whether it is a name of the source itself. The source counts once among
// the pages that mention the name, unless it has a link to the page that the name means.
func (r *reader) note(name int32) (isOwn bool) {
	senses, mayBeLinked := r.names.sensesOf(name), false
	for i := range senses {
		node := r.names.nodeOf(name + int32(i))
		if s := &senses[i]; node == r.node && (s.has(ofPage&^byListing|bySection) || s.links > 1) {
			r.ownUses[name+int32(i)]++ // No other page counts for this sense.
			isOwn = true
		}
		mayBeLinked = mayBeLinked || r.linked.has(node)
	}
	if r.met.add(name) && (isOwn || !mayBeLinked || !r.isLinked(r.meaningOf(name))) {
		r.mentioning[name]++
	}
	return isOwn
}

func (r *reader) isLinked(meant meaning) bool { return meant.sense != nil && r.linked.has(meant.node) }

// meaningOf chooses among a name's senses by their votes, and by how related each page is to the source.
func (r *reader) meaningOf(name int32) meaning {
	meant, known := r.meanings[name]
	if !known {
		meant = r.choose(name)
		r.meanings[name] = meant
	}
	return meant
}

func (r *reader) choose(name int32) (best meaning) {
	const unrelated = 0.1
	var most, total float64
	senses := r.names.sensesOf(name)
	for i := range senses {
		node := senses[i].node
		if node == r.node || !r.comparer.SameLanguage(int(node)) {
			continue
		}
		related := r.comparer.To(int(node))
		weight := senses[i].votes() * standing(r.snap.Nodes()[node]) * (unrelated + related) * (unrelated + related)
		if total += weight; weight > most {
			most, best = weight, meaning{sense: &senses[i], number: name + int32(i), relevance: related}
		}
	}
	if best.sense == nil || !r.snap.Nodes()[best.node].Indexable() {
		return meaning{}
	}
	best.share = most / total
	return best
}

// standing discounts the pages that only list or serve others, so that a tag doesn't rival the article of its name.
func standing(page *site.Page) float64 {
	if page.Promotable() || page.Type() == site.Product {
		return 1
	}
	return 0.02
}
