package audit

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/query"
)

// hreflangChecks are about languages, and the links between translations.
var hreflangChecks = []*Check{
	{
		Name: "invalid-hreflang", Severity: Warning, Categories: SEO, find: invalidHreflangs,
		Why:    "Search engines ignore an hreflang whose code they don't know.",
		Advice: "Use a two-letter language and, after a hyphen, a two-letter country if needed: en, en-GB or x-default.",
	},
	{
		Name: "hreflang-without-return", Severity: Warning, Categories: SEO, find: hreflangsWithoutReturn,
		Why:    "Search engines ignore a pair of translations unless each names the other.",
		Advice: "Put the same set of hreflang links on every translation.",
	},
	{
		Name: "hreflang-without-self", Severity: Info, Categories: SEO, find: hreflangsWithoutSelf,
		Why:    "The set of translations does not say which language this page serves.",
		Advice: "Add an hreflang link to the page's own URL.",
	},
	{
		Name: "hreflang-to-broken", Severity: Error, Categories: SEO, find: hreflangsToBroken,
		Why:    "Readers of that language are pointed to an error.",
		Advice: "Name the translation's present URL, or drop the hreflang link if there is no translation.",
	},
	{
		Name: "hreflang-to-redirect", Severity: Warning, Categories: SEO, find: hreflangsToRedirects,
		Why:    "The translation is named by a URL that it is not listed under, so the pair may be ignored.",
		Advice: "Name the URL where the redirect ends in the hreflang link.",
	},
	{
		Name: "hreflang-to-non-indexable", Severity: Warning, Categories: SEO, find: hreflangsToNonIndexable,
		Why:    "Search engines can't show that URL, so its readers get another language.",
		Advice: "Name the translation's canonical URL. If that is to stay out of search results, drop the hreflang link.",
	},
	{
		Name: "conflicting-hreflang", Severity: Warning, Categories: SEO, find: conflictingHreflangs,
		Why:    "Search engines can't tell which of two URLs serves the language.",
		Advice: "Name one URL for each hreflang code.",
	},
	{
		Name: "hreflang-outside-head", Severity: Warning, Categories: SEO, find: linkInBody("hreflang"),
		Why:    "Search engines ignore hreflang links in the body.",
		Advice: "Move the hreflang links up in the head, above any element that belongs in the body.",
	},
	{
		Name: "hreflang-lang-mismatch", Severity: Warning, Categories: SEO | Accessibility, find: hreflangLangMismatches,
		Why:    "The page claims two languages, so search engines or screen readers get the wrong one.",
		Advice: "Give the html element's lang and the page's own hreflang the same language.",
	},
	{
		Name: "wrong-language", Severity: Warning, Categories: SEO | Accessibility, find: wrongLanguages,
		Limit: 2000, LimitUnit: "pages read",
		Why:    "Screen readers mispronounce the text, and searchers get a page that they may not be able to read.",
		Advice: "Translate the text, or correct lang. Only pages with hreflang and the 100 of highest rank are read.",
	},
}

const anyLanguage = "x-default"

// alternate is an hreflang link.
type alternate struct {
	code      string
	to        *site.Page
	inSitemap bool
}

// place tells the user where to fix a link that is not in the page's HTML.
func (a alternate) place() string { return when(a.inSitemap, " in the sitemap") }

// eachHreflangSet visits the indexable pages that have hreflang links. Those of other pages count for nothing.
func (p *pass) eachHreflangSet(visit func(*site.Page, []alternate)) {
	p.needsIndexableMarkup()
	translated := p.translated()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		if !translated[page.ID] || !page.Indexable() {
			return
		}
		var set []alternate
		p.eachWrittenLink(page, document, site.Alternate, func(link writtenLink) {
			if link.Hreflang != "" {
				set = append(set, alternate{link.Hreflang, link.to, link.Flags.Has(site.InSitemap)})
			}
		})
		visit(page, set)
	})
}

// hreflangPairs holds the IDs of the two ends of every hreflang link.
func (p *pass) hreflangPairs() map[[2]site.PageID]bool {
	return share(p, "hreflang pairs", func(r *run) map[[2]site.PageID]bool {
		pairs := map[[2]site.PageID]bool{}
		for _, page := range r.WithLinks(site.Alternate) {
			for _, link := range page.Links() {
				if link.Kind == site.Alternate {
					pairs[[2]site.PageID{page.ID, link.To}] = true
				}
			}
		}
		return pairs
	})
}

// resolvedPairs is like hreflangPairs, but follows each target's redirects and canonical. A link to a translation's old
// URL is then reported once, and not also as a missing return link.
func (p *pass) resolvedPairs() map[[2]site.PageID]bool {
	return share(p, "meant hreflang pairs", func(r *run) map[[2]site.PageID]bool { return query.HreflangPairs(r.Snapshot) })
}

// translated says by page ID which pages have hreflang links.
func (p *pass) translated() []bool {
	return share(p, "translated", func(r *run) []bool {
		has := make([]bool, r.Len())
		for pair := range p.hreflangPairs() {
			has[pair[0]] = true
		}
		return has
	})
}

func invalidHreflangs(p *pass) {
	p.eachHreflangSet(func(page *site.Page, set []alternate) {
		for _, link := range set {
			if flaw := hreflangFlaw(link.code); flaw != "" {
				p.reportTarget(page, link.to.URL(), "hreflang %q%s %s", link.code, link.place(), flaw)
			}
		}
	})
}

// hreflangFlaw says what is wrong with a code. Like search engines, it is stricter than BCP 47, and accepts only a
// language with an optional script and an optional country.
func hreflangFlaw(code string) string {
	if strings.EqualFold(code, anyLanguage) {
		return ""
	}
	if strings.Contains(code, "_") {
		return "has an underscore in place of a hyphen"
	}
	parts := strings.Split(code, "-")
	if !isLanguageCode(parts[0]) {
		return "does not start with a language code"
	}
	if parts = parts[1:]; len(parts) > 0 {
		if _, err := language.ParseScript(parts[0]); err == nil {
			parts = parts[1:]
		}
	}
	return when(len(parts) > 1 || len(parts) == 1 && !isCountryCode(parts[0]), "does not end with a country code")
}

// isLanguageCode accepts a three-letter code only for a language that has no two-letter code and is used on websites,
// such as fil. Most other three-letter codes, like usa, are mistakes that happen to name a rare language.
func isLanguageCode(code string) bool {
	base, err := language.ParseBase(code)
	if err != nil || len(base.String()) != len(code) {
		return false
	}
	tag := language.Make(code)
	index, hasLocale := language.CompactIndex(tag)
	return len(code) == 2 || hasLocale && index != 0
}

// reservedRegions are the codes that Unicode knows as places, but that ISO 3166-1 only reserves or has withdrawn.
var reservedRegions = phraseSet("AC, AN, CP, CQ, CS, DG, EA, EZ, FQ, IC, NT, PC, SU, TA, UN, YU")

// isCountryCode reports whether ISO 3166-1 assigns the code, or it is Kosovo's. An alias such as UK, for GB, won't do.
func isCountryCode(code string) bool {
	code = strings.ToUpper(code)
	region, err := language.ParseRegion(code)
	return err == nil && len(code) == 2 && region.IsCountry() && region.Canonicalize().String() == code &&
		!reservedRegions[code]
}

func hreflangsWithoutReturn(p *pass) {
	p.needsIndexableMarkup()
	pairs := p.resolvedPairs()
	for pair := range p.hreflangPairs() {
		from, to := p.At(pair[0]), p.At(pair[1])
		if from.Indexable() && to.Indexable() && from != to && !pairs[[2]site.PageID{to.ID, from.ID}] {
			p.reportTarget(from, to.URL(), "its hreflang names %s, which does not name it in return", to.URL())
		} else if from.Indexable() && !to.Internal() {
			p.cannotRun("some translations are on other sites (add them with " + option.Hosts + ")")
		}
	}
}

func hreflangsWithoutSelf(p *pass) {
	p.needsIndexableMarkup()
	pairs, translated := p.resolvedPairs(), p.translated()
	p.reportPages(p.live, func(page *site.Page) string {
		return when(page.Indexable() && translated[page.ID] && !pairs[[2]site.PageID{page.ID, page.ID}],
			"none of its hreflang links names its own URL")
	})
}

func hreflangsToBroken(p *pass) {
	p.hasMarkup()
	p.reportLinks(p.endsBroken(), site.Alternate)
}

// hreflangsToRedirects lets x-default redirect, since that URL often picks the visitor's language.
func hreflangsToRedirects(p *pass) {
	redirects := p.redirectsToWorkingURL()
	p.eachHreflangSet(func(page *site.Page, set []alternate) {
		for _, link := range set {
			if words := redirects(link.to); words != "" && !strings.EqualFold(link.code, anyLanguage) {
				p.reportTarget(page, link.to.URL(), "its hreflang%s names %s, which %s", link.place(), link.to.URL(), words)
			}
		}
	})
}

func hreflangsToNonIndexable(p *pass) {
	p.needsIndexableMarkup()
	p.reportLinksIf(
		func(from *site.Page, link site.Link) bool { return link.Kind == site.Alternate && standsAlone(from) },
		func(to *site.Page) string { return cmp.Or(isNoindex(to), isCanonicalised(to), isBlocked(to)) })
}

func conflictingHreflangs(p *pass) {
	p.eachHreflangSet(func(page *site.Page, set []alternate) {
		first := map[string]*site.Page{}
		for _, link := range set {
			code := strings.ToLower(link.code)
			if first[code] = cmp.Or(first[code], link.to); first[code] != link.to {
				p.reportTarget(page, link.to.URL(), "hreflang %q names %s, and%s also %s",
					code, first[code].URL(), link.place(), link.to.URL())
			}
		}
	})
}

// primaryLanguage returns the language of a tag, without its script or country.
func primaryLanguage(tag string) string {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-")
	if code == "nb" || code == "nn" { // the two written forms of Norwegian
		return "no"
	}
	return code
}

func declaredLanguage(page *site.Page) string {
	if page.Lang() == nil {
		return ""
	}
	return primaryLanguage(*page.Lang())
}

func hreflangLangMismatches(p *pass) {
	p.eachHreflangSet(func(page *site.Page, set []alternate) {
		declared := declaredLanguage(page)
		own := slices.DeleteFunc(set, func(link alternate) bool {
			return link.to != page || strings.EqualFold(link.code, anyLanguage) || hreflangFlaw(link.code) != ""
		})
		agrees := func(link alternate) bool { return primaryLanguage(link.code) == declared }
		if declared != "" && len(own) > 0 && !slices.ContainsFunc(own, agrees) {
			p.report(page, "its lang is %q, but its own hreflang is %q", *page.Lang(), own[0].code)
		}
	})
}

const (
	detectedTopPages = 100 // Detection is too slow for every page, and the top pages reveal a template's wrong lang.
	detectableWords  = 50
)

// languageFamilies holds the languages that the detector is sure of. It may confuse those of one family.
var languageFamilies = map[string]string{
	"en": "en", "de": "de", "nl": "nl", "fr": "fr", "it": "it", "es": "es", "pt": "pt", "pl": "pl", "cs": "cs",
	"hu": "hu", "fi": "fi", "tr": "tr", "el": "el", "he": "he", "ko": "ko", "th": "th", "vi": "vi", "ar": "ar",
	"sv": "nordic", "da": "nordic", "no": "nordic", "ru": "cyrillic", "uk": "cyrillic", "bg": "cyrillic",
	"zh": "han", "ja": "han",
}

func wrongLanguages(p *pass) {
	p.needsIndexableMarkup()
	chosen := p.pagesToDetect()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		if !chosen[page.ID] {
			return
		}
		detected := primaryLanguage(query.DetectLang(document))
		family := languageFamilies[detected]
		if family != "" && family != languageFamilies[declaredLanguage(page)] && !p.onlyLangIsWrong(page, document, detected) {
			p.report(page, "its lang is %q, but its text reads as %q", *page.Lang(), detected)
		}
	})
}

// onlyLangIsWrong reports whether the page's own hreflang matches the language of its text, so that only its lang
// attribute is wrong. hreflang-lang-mismatch reports that case.
func (p *pass) onlyLangIsWrong(page *site.Page, d *site.Document, detected string) bool {
	own := map[string]bool{}
	p.eachWrittenLink(page, d, site.Alternate, func(link writtenLink) {
		if link.to == page && hreflangFlaw(link.Hreflang) == "" {
			own[primaryLanguage(link.Hreflang)] = true
		}
	})
	return own[detected] && !own[declaredLanguage(page)]
}

func (p *pass) pagesToDetect() map[site.PageID]bool {
	pages := slices.DeleteFunc(slices.Clone(p.live), func(page *site.Page) bool {
		return !page.Indexable() || page.WordCount() < detectableWords || languageFamilies[declaredLanguage(page)] == ""
	})
	slices.SortStableFunc(pages, func(a, b *site.Page) int { return cmp.Compare(b.PageRank(), a.PageRank()) })
	chosen, translated := map[site.PageID]bool{}, p.translated()
	for place, page := range pages {
		if place >= detectedTopPages && !translated[page.ID] {
			continue
		}
		if len(chosen) >= p.limit {
			p.cannotRun("its limit let it read only " + english.Count(p.limit, "page"))
			break
		}
		chosen[page.ID] = true
	}
	return chosen
}
