package mention

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
	"sitegraph/internal/testkit/testsketch"
)

// A subjectCase is a target, and sentences in which the words to link to it are in square brackets.
type subjectCase struct {
	lang, title string
	copy        string   // the target's own
	rivals      []string // the titles of other pages
	keyword     site.Keyword
	sentences   string // one on each line, and each on a page of its own
}

func pageWith(lang, title, body string) string {
	return fmt.Sprintf("<!doctype html><html lang=%s><meta charset=utf-8><title>%s | Acme</title><nav><a href=/>Home</a></nav><main><h1>%[2]s</h1>%s</main>",
		lang, title, body)
}

var marked = regexp.MustCompile(`\[(.*)\]`)

func (c subjectCase) check(t *testing.T) {
	sentences := strings.Split(strings.TrimSpace(c.sentences), "\n")
	routes := testsite.Routes{"/": pageWith(c.lang, "Start", ""), "/t": pageWith(c.lang, c.title, "<p>"+c.copy)}
	for i := range 6 {
		routes[fmt.Sprint("/f", i)] = pageWith(c.lang, fmt.Sprint("Filler", i), fmt.Sprintf("<p>filler%da filler%[1]db", i))
	}
	for i, title := range c.rivals {
		routes[fmt.Sprint("/r", i)] = pageWith(c.lang, title, "")
	}
	for i, sentence := range sentences {
		routes[fmt.Sprint("/s", i)] = pageWith(c.lang, fmt.Sprint("Entry", i), "<p>"+marked.ReplaceAllString(sentence, "$1"))
	}
	s := testcrawl.Site(t, "/", routes)
	if c.keyword.Keyword != "" {
		c.keyword.URL = s.Home() + "t"
		s = testsketch.WithKeywords(s, c.keyword)
	}
	for i, sentence := range sentences {
		want := ""
		if found := marked.FindStringSubmatch(sentence); found != nil {
			want = regexp.MustCompile(`<.*?>`).ReplaceAllString(found[1], "")
		}
		if got := anchorsOf(t, s, fmt.Sprint("s", i), "t"); got != want {
			t.Errorf("%q gives %q", strings.TrimSpace(sentence), got)
		}
	}
}

// anchorsOf returns the words on one page that name another.
func anchorsOf(t *testing.T, s *snapshot.Snapshot, from, to string) string {
	t.Helper()
	index, err := Open(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	var anchors []string
	for _, m := range index.From(s.Lookup(s.Home() + from).Node()) {
		if s.Nodes()[m.To].URL() == s.Home()+to {
			anchors = append(anchors, m.Anchor)
		}
	}
	return strings.Join(anchors, "|")
}

func checkAll(t *testing.T, cases []subjectCase) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, c := range cases {
		t.Run(c.lang+" "+c.title, c.check)
	}
}

func TestAnAnchorIsAWholeEnglishName(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "en", title: "Bread", sentences: `
			Serve the soup with [bread].
			Roll it in Bread Crumbs.
			You need bread flour for this.
			A slice of banana bread is lovely.
			Bread the cutlets on both sides.
			Take the bread-and-butter pudding out.
			The breadboard is made of oak.`},
		{lang: "en", title: "Pan pizza", rivals: []string{"Pizza dough", "Pan pizza sauce"}, sentences: `
			It is perfect for [pan pizza] in a skillet.
			Our [pan pizzas] are thick.
			[Pan pizza] needs a hot oven.
			We love pizza on Fridays.
			Stir the pan pizza sauce well.
			Knead the pan pizza dough first.
			Grease the pan. Pizza sticks otherwise.
			Into the pan, pizza and all.`},
		{lang: "en", title: "Easy Potato Soup Recipe", sentences: `
			In winter we make [potato soup] every week.
			Try our [easy potato soup] tonight.
			A creamy [potato soup] warms you up.
			[Potato soup] freezes well.
			This is better than sweet potato soup.
			She made leek potato soup for us.
			Wash the potato soup bowls.
			He bought Campbell Potato Soup at the shop.`},
		{lang: "en", title: "Butter Cookies", sentences: `
			Bake the [butter cookies] until golden.
			Kids adore peanut butter cookies.
			We sell gluten-free almond butter cookies.`},
		{lang: "en", title: "Standing Desks", sentences: `
			Many people find that a [standing desk] eases back pain.
			[Standing desks] cost more than they did.
			We tested twelve [standing desks] last year.
			An adjustable [standing desk] helps.
			Get a standing desk mat as well.
			The standing desk converter sits on a table.
			Compare standing desk prices first.`},
		{lang: "en", title: "Email Marketing", sentences: `
			Small shops underrate [email marketing].
			Good [email marketing] starts with consent.
			[Email marketing] drives repeat sales.
			Our [email marketing] guide has more.
			Our “[email marketing]” starts with consent.
			It is an “email marketing” tool.
			They call it “email” marketing.
			We hired an email marketing manager.
			The email market is crowded.`},
		{lang: "en", title: "iPhone 15", rivals: []string{"iPhone 15 Pro"}, sentences: `
			We compared it with the [iPhone 15] in daylight.
			The iPhone 15 Pro is lighter.
			The iPhone 15 Plus has a bigger screen.
			The iPhone 14 is cheaper.
			An iPhone 15 case costs little.
			It came with iPhone 15.2 installed.`},
		{lang: "en", title: "York", sentences: `
			We took the train to [York] on Friday.
			We flew to New York on Friday.
			The Duke of York opened it.
			York Street is closed.`},
		{lang: "en", title: "Baked Salmon", sentences: `
			It goes well with [baked salmon].
			Then bake salmon for ten minutes.
			We are baking salmon tonight.`},
		{lang: "en", title: "Shepherd's Pie", sentences: `
			It is like a [shepherd’s pie], but lighter.
			Freeze the [shepherds pie] whole.`},
		{lang: "en", title: "Salt & Pepper Squid", sentences: `
			Order the [salt and pepper squid] first.
			Season with salt & pepper.`},
		{lang: "en", title: "C++", sentences: `
			The engine is written in [C++] for speed.
			The engine is written in C for speed.
			The tools are in C# instead.`},
		{lang: "en", title: "How to Descale a Kettle", sentences: `
			Read [how to descale a kettle] before you start.
			You should [descale a kettle] monthly.
			Fill a kettle with water.`},
		{lang: "en", title: "10 Best Hiking Trails in Scotland (2024)", sentences: `
			Autumn suits the [hiking trails in Scotland] very well.
			We walked the best hiking trails in Portugal.
			There are hiking trails near us.`},
		{lang: "en", title: "Getting Started", sentences: `
			The hardest part is getting started.`},
		{lang: "en", title: "Contact", sentences: `
			Avoid contact with the eyes.`},
	})
}

func TestTheSentencesOfShopsAndFirms(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "en", title: "Running Shoes", copy: "Light shoes for road and track, in all sizes.", sentences: `
			Replace your [running shoes] every 500 miles.
			Worn-out [running shoes] cause injuries.
			Pack socks, [running shoes] and a towel.
			[Running shoes] wear out faster on tarmac.
			She laced up her [running shoes].
			Keep a running shoe bag in the car.
			After running, shoes need airing.
			He runs shoe shops in Leeds.`},
		{lang: "en", title: "Boiler Repair in Leeds - Fast and Local", copy: "Our engineers mend gas boilers the same day.", sentences: `
			Call us for [boiler repair in Leeds] at any hour.
			We don't offer boiler repair in Bradford.`},
		{lang: "en", title: "Cold Brew Coffee: The Complete Guide", sentences: `
			In summer I switch to [cold brew coffee].
			[Cold-brew coffee] tastes sweeter.
			Making [cold brew coffee] takes twelve hours.
			(We also stock [cold brew coffee].)
			This cold brew coffee maker leaks.
			It is a complete guide to tea.`},
		{lang: "en", title: "Tomato Sauce", sentences: `
			Simmer the [tomato sauce] gently.
			Add 200 ml [tomato sauce] and stir.
			Top with [tomato sauce], then bake.
			The [tomato sauce] splatters a lot.
			Use sun-dried tomato sauce here.
			Remove tomato sauce stains with soap.
			See example.com/tomato-sauce for more.`},
		{lang: "en", title: "Tent", sentences: `
			Pitch the [tent] before dark.
			Bring spare tent pegs.
			The tent poles snapped.
			Be content with less.`},
		{lang: "en", title: "Credit Cards", sentences: `
			We accept all major [credit cards].
			Paying by [credit card] is safest.
			Credit card fraud is rising.
			Credit card companies charge fees.`},
		{lang: "en", title: "Pricing", sentences: `
			Supermarket pricing is opaque.`},
		{lang: "en", title: "About us", sentences: `
			They said nice things about us.`},
		{lang: "en", title: "Crème Brûlée", sentences: `
			Finish the meal with [creme brulee].`},
	})
}

func TestAnAnchorHasTheTargetsSense(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "en", title: "Java", copy: "A programming language with classes, a compiler and a virtual machine. Code in Java runs on any server.", sentences: `
			The server code is in [Java], so you need a compiler.
			We spent two weeks in Java, among volcanoes and temples.
			He wants a cup of java before work.`},
		{lang: "en", title: "Turkey", copy: "Roast the turkey in a hot oven with butter and herbs, then rest the bird and carve it for dinner.", sentences: `
			Roast potatoes go in the oven beside the [turkey].
			We had a hot dinner in Turkey with herbs.`},
		{lang: "en", title: "Mercury", copy: "The smallest planet has the closest orbit to the Sun. Craters cover the surface of Mercury, and it has no moon.", sentences: `
			No planet has a faster orbit than [Mercury].
			Tuna may contain mercury, so eat it seldom.
			The band played songs by Freddie Mercury all night.
			Mercury is toxic to fish and people.`},
		{lang: "en", title: "Hamburger patties", rivals: []string{"Hamburger Patties"}, sentences: `
			Grill the hamburger patties for a while.`},
	})
}

func TestKeywordsNameAPage(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "en", title: "Model K2", keyword: site.Keyword{Keyword: "gooseneck kettle", Priority: new(5)}, sentences: `
			A [gooseneck kettle] gives you a thin stream.
			The [Model K2] holds a litre.
			Clean the gooseneck kettle lid.`},
		{lang: "en", title: "Pan pizza", rivals: []string{"Pizza dough"}, keyword: site.Keyword{Keyword: "pizza", Position: new(9.0)}, sentences: `
			We love pizza on Fridays.`},
		{lang: "en", title: "Hiking Trails in Scotland", keyword: site.Keyword{Keyword: "hiking trails", Priority: new(9)}, sentences: `
			There are [hiking trails] for everyone.
			We walked the hiking trails in Portugal.`},
		{lang: "en", title: "Green tea", keyword: site.Keyword{Keyword: "black coffee", Position: new(70.0)}, sentences: `
			He drinks black coffee at work.`},
	})
}

func TestAnAnchorIsInFreeCopy(t *testing.T) {
	checkAll(t, []subjectCase{{lang: "en", title: "Wholesale Orders", sentences: `
		We pack [wholesale orders] on Mondays.
		We pack <em>[wholesale orders]</em> on Tuesdays.
		Write about <a href="mailto:shop@shop.test">wholesale orders</a> today.
		We take <a href=/f1>wholesale</a> orders by phone.
		Run <code>wholesale orders</code> to list them.
		<h2>Our wholesale orders</h2>
		<pre>list wholesale orders</pre>
		<button>See wholesale orders</button>
		<strong>Wholesale orders</strong>
		We like wholesale orders, and <a href=/t>say so here</a>.
		</main><footer>Ask about wholesale orders today.</footer>
		Ask <a href=/f1>Ann</a>, <a href=/f2>Bob</a> or <a href=/f3>Cy</a> about wholesale orders.`}})
}

func TestOtherLanguages(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "de", title: "Grüner Tee", sentences: `
			Morgens trinken wir [grünen Tee] mit Honig.
			[Grüner Tee] enthält Koffein.
			Das Grüner-Tee-Extrakt ist teuer.`},
		{lang: "de", title: "Hausratversicherung", sentences: `
			Die [Hausratversicherung] zahlt den Schaden.
			Viele [Hausratversicherungen] sind zu teuer.
			Der Hausratversicherungsvertrag läuft aus.
			Die Haftpflicht- und Hausratversicherung-Pakete sind neu.`},
		{lang: "fr", title: "Huile d'olive", sentences: `
			Versez l'[huile d'olive] dans la poêle.
			Ajoutez une cuillère d’[huile d’olive].
			L'[huile d'olive] parfume la salade.
			Prenez de l'huile de tournesol.`},
		{lang: "fr", title: "Pommes", sentences: `
			Coupez les [pommes] en quartiers.
			Épluchez les pommes de terre.
			Servez la tarte aux pommes.`},
		{lang: "es", title: "Pan", sentences: `
			Sirve la sopa con [pan].
			Añade el pan rallado.
			Nos gusta el pan de ajo.`},
		{lang: "es", title: "Tortilla de patatas", sentences: `
			Hoy cenamos [tortilla de patatas] con ensalada.
			Las [tortillas de patatas] son baratas.
			Prefiero la tortilla de maíz.`},
		{lang: "it", title: "Pasta fresca", sentences: `
			La [pasta fresca] cuoce in due minuti.
			La pasta secca dura di più.`},
		{lang: "nl", title: "Elektrische fiets", sentences: `
			Een [elektrische fiets] kost meer.
			De elektrische fietspomp is handig.`},
		{lang: "ru", title: "Зелёный чай", sentences: `
			Мы выпили чашку [зеленого чая] с мёдом.
			Чёрный чай крепче.`},
		{lang: "pl", title: "Zielona herbata", sentences: `
			Rano pijemy [zieloną herbatę] z miodem.
			Czarna herbata jest mocniejsza.`},
		{lang: "tr", title: "Türk kahvesi", sentences: `
			Her sabah [Türk kahvesi] içeriz.`},
		{lang: "hi", title: "मसाला चाय", sentences: `
			हम हर सुबह [मसाला चाय] पीते हैं।
			हम काली चाय पीते हैं।`},
		{lang: "ar", title: "الشاي الأخضر", sentences: `
			نحب [الشاي الأخضر] مع التمر.
			نشرب القهوة [والشاي الأخضر] كل صباح.
			نحب الشاي الأسود مع الحليب.`},
		{lang: "he", title: "ירושלים", sentences: `
			אנחנו אוהבים את [ירושלים] מאוד.
			בקיץ שעבר טיילנו [בירושלים] עם המשפחה.`},
	})
}

func TestScriptsWithoutSpaces(t *testing.T) {
	checkAll(t, []subjectCase{
		{lang: "ja", title: "スキー", sentences: `
			冬は[スキー]を楽しみます。
			昨日はウイスキーを飲みました。
			新しいスキーウェアを買いました。
			スキー場は混んでいます。`},
		{lang: "ja", title: "抹茶茶碗", sentences: `
			祖母の[抹茶茶碗]を洗いました。
			毎朝[抹茶茶碗]を温めます。`},
		{lang: "ja", title: "京都", sentences: `
			春に[京都]へ行きます。
			東京都に住んでいます。
			京都大学で学びました。`},
		{lang: "zh", title: "绿茶", sentences: `
			我每天喝[绿茶]。
			这个绿茶蛋糕很甜。`},
		{lang: "zh", title: "西湖龙井", sentences: `
			朋友送我[西湖龙井]作为礼物。
			我们推荐[西湖龙井]。
			西湖很美。`},
		{lang: "zh", title: "华人", sentences: `
			中华人民共和国成立了。`},
		{lang: "ko", title: "녹차", sentences: `
			저는 매일 [녹차]를 마십니다.
			녹차라떼는 달아요.
			녹차 아이스크림을 먹었어요.`},
		{lang: "ko", title: "김치 찌개", sentences: `
			저녁에 [김치찌개]를 먹었어요.`},
		{lang: "th", title: "กาแฟดริป", sentences: `
			ทุกเช้าเราชง[กาแฟดริป]กับขนม
			ทุกเช้าเราชงกาแฟดำกับขนม`},
		{lang: "th", title: "ตา", sentences: `
			เขาเดินตามเพื่อน`},
	})
}

func TestASentenceThatATemplateFillsInIsNoCopy(t *testing.T) {
	routes := testsite.Routes{
		"/": pageWith("en", "Start", ""), "/wax": pageWith("en", "Leather wax", ""),
		"/own": pageWith("en", "Care", "<p>Rub in some leather wax once a month."),
	}
	for i := range 6 {
		routes[fmt.Sprint("/", i)] = pageWith("en", fmt.Sprint("Boot", i), fmt.Sprintf("<p>Boot%d is new. Do look after it with our leather wax in the wet months.", i))
	}
	s := testcrawl.Site(t, "/", routes)
	if own, filled := anchorsOf(t, s, "own", "wax"), anchorsOf(t, s, "3", "wax"); own != "leather wax" || filled != "" {
		t.Errorf("an author's sentence gives %q, and the template's %q", own, filled)
	}
}

func TestAuthorsLinksTeachNames(t *testing.T) {
	routes := testsite.Routes{
		"/": pageWith("en", "Start", ""), "/terms": pageWith("en", "Glossary", ""),
		"/new": pageWith("en", "Socks", "<p>We like merino wool for socks. You can read more in the shop."),
	}
	for i := range 3 {
		routes[fmt.Sprint("/", i)] = pageWith("en", fmt.Sprint("Shirt", i),
			fmt.Sprintf("<p>Shirt %d is knitted from <a href=/terms#merino>merino wool</a> in the north, and you can <a href=/terms>read more</a>.", i))
	}
	s := testcrawl.Site(t, "/", routes)
	index, err := Open(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	if m := index.Mentions; len(m) != 1 || m[0].Anchor != "merino wool" || m[0].Fragment != "merino" {
		t.Errorf("got %+v", m)
	}
}

func TestAContextIsTheSentenceInWhichTheAnchorComesFirst(t *testing.T) {
	long := strings.Repeat("långt ", 40)
	for text, want := range map[string]string{
		"One. We like tea, e.g. Assam. Two.": "We like tea, e.g. Assam.",
		"一つ。これは tea です。二つ。":                  "これは tea です。",
		"Our team likes tea.":                "likes tea.",
		long + "tea " + long:                 strings.Repeat("långt ", 19) + "tea" + strings.Repeat(" långt", 19),
	} {
		m := Mention{Start: int32(strings.LastIndex(text, "tea")), Anchor: "tea"}
		if got := m.Context(&site.Document{Text: text, Blocks: []site.Block{{}}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
