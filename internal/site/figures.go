package site

// Plus returns the sum of two sets of figures, and changes neither. Either may be nil, and so is an empty sum.
func (f *Figures) Plus(other *Figures) *Figures {
	var sum Figures
	for _, part := range []*Figures{f, other} {
		if part != nil {
			sum = Figures{
				plus(sum.Clicks, part.Clicks), plus(sum.Impressions, part.Impressions),
				plus(sum.Visits, part.Visits), plus(sum.BotHits, part.BotHits),
			}
		}
	}
	if sum == (Figures{}) {
		return nil
	}
	return &sum
}

func plus(a, b *int) *int {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(*a + *b)
}
