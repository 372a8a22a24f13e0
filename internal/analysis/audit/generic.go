package audit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"sitegraph/internal/analysis/terms"
)

// genericAnchors say nothing of where a link leads. "Next" and "Home" do, so they aren't here.
var genericAnchors = phraseSet(`click here, click, click this, here, this, this page, this link, link, more, read more,
	learn more, see more, view more, more info, more information, more details, find out more, continue reading,
	read on, see here, go here, tap here, click here for more, details, view details,
	hier, hier klicken, klicken sie hier, klick hier, mehr, mehr erfahren, mehr lesen, weiterlesen, mehr dazu,
	ici, cliquez ici, cliquer ici, en savoir plus, lire la suite, lire plus, voir plus,
	aquí, aqui, clic aquí, haz clic aquí, haga clic aquí, pincha aquí, más, leer más, ver más, saber más, más información,
	qui, clicca qui, leggi di più, leggi tutto, scopri di più, continua a leggere,
	clique aqui, leia mais, ler mais, saiba mais, ver mais, veja mais,
	klik hier, lees meer, lees verder, meer, meer informatie,
	här, klicka här, läs mer, klik her, læs mere, klikk her, les mer, lue lisää, klikkaa tästä,
	tutaj, kliknij tutaj, więcej, czytaj więcej, czytaj dalej,
	zde, klikněte zde, více, více zde, číst dále, více informací, kliknite sem, viac, čítať viac,
	здесь, тут, нажмите здесь, подробнее, читать далее, узнать больше, детальніше, читати далі,
	tıklayın, buraya tıklayın, devamını oku, daha fazla, klik di sini, selengkapnya, baca selengkapnya, xem thêm,
	こちら, ここ, ここをクリック, 詳しくはこちら, 詳細はこちら, 続きを読む, もっと見る,
	这里, 点击这里, 点击此处, 更多, 了解更多, 阅读更多, 查看更多, 這裡, 點擊這裡, 閱讀更多,
	여기, 여기를 클릭, 더보기, 더 보기, 자세히 보기, اضغط هنا, انقر هنا, اقرأ المزيد, المزيد, यहाँ क्लिक करें, और पढ़ें`)

// isGeneric ignores letter case, and any dots and arrows around the words. It runs on every link, so it does not
// allocate.
func isGeneric(anchor string) bool {
	const longest = 48
	if len(anchor) > longest {
		return false
	}
	if k, isASCII := terms.LowerKey(anchor); isASCII && anchor != "" && isLetter(anchor[0]) && isLetter(anchor[len(anchor)-1]) &&
		!genericKeys.MayHave(k) {
		return false
	}
	lower := make([]byte, 0, 2*longest)
	for _, r := range strings.TrimFunc(anchor, isDecoration) {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	return genericAnchors[string(lower)]
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// genericKeys rules out most anchors that have nothing to trim, without a copy in lower case.
var genericKeys = func() terms.Filter {
	filter := terms.NewFilter(len(genericAnchors))
	for anchor := range genericAnchors {
		filter.Add(terms.KeyOf(anchor))
	}
	return filter
}()

// isDecoration reports whether r can be trimmed from a link's text. It keeps the characters that mark a name in code,
// as in link() or --more.
func isDecoration(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune(" .!:>[]+", r)
	}
	return unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.IsSymbol(r)
}
