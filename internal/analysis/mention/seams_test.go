package mention

import "testing"

func TestAnAnchorCrossesNoEdgeOfAnElement(t *testing.T) {
	subjectCase{lang: "en", title: "Iron kettles", sentences: `
		We boil water in [iron kettles] every morning.
		We keep two <em>[iron kettles]</em> on the stove.
		<strong>Our cook prefers [iron kettles] for</strong> soup.
		They sell <em>iron</em> kettles at the market.
		<b>Nobody here has iron</b> kettles at home.
		She gave us iron<br>kettles for the wedding.
		He collects <span class=initial>i</span>ron kettles from Japan.`,
	}.check(t)
}
