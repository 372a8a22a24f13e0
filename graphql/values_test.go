package graphql_test

import "testing"

func TestAWrongValueIsNamedWithWhatItsFieldTakes(t *testing.T) {
	f := nursery(t)
	const (
		first  = `query($n: Int) { crawl { pages(first: $n) { totalCount } } }`
		filter = `query($f: PageFilter) { crawl { pages(filter: $f) { totalCount } } }`
		login  = `mutation($l: LoginInput) { startCrawl(login: $l) { id } }`
		role   = `mutation($r: ProjectRole!) { setMember(project: 1, name: "a", role: $r) { id } }`
	)
	for _, c := range []struct{ query, variables, want string }{
		{first, `{"n": 2.5}`, "`first` takes a whole number, not 2.5"},
		{first, `{"n": "ten"}`, "`first` takes a whole number, not \"ten\""},
		{first, `{"n": [1]}`, "`first` takes a whole number, not a list"},
		{first, `{"n": 1e21}`, "`first` takes a whole number of at most 18 digits, without an exponent, not 1e+21"},
		{filter, `{"f": {"maxDepth": 1.5}}`, "`maxDepth` takes a whole number, not 1.5"},
		{filter, `{"f": {"live": "yes"}}`, "`live` takes true or false, not \"yes\""},
		{filter, `{"f": {"deep": 4}}`, "PageFilter has no field `deep`"},
		{role, `{"r": "BOSS"}`, "`role` takes one of OWNER, ADMIN, USER, not \"BOSS\""},
		{role, `{}`, "`role` must be given, and takes one of OWNER, ADMIN, USER"},
		{login, `{"l": "ada:secret"}`, "`login` takes an object of the type LoginInput, not text"},
		{login, `{"l": {"headers": ["A: b", {"Cookie": "secret"}]}}`, "`headers` takes text, not an object"},
		{`{ crawl { pages(first: 2.5) { totalCount } } }`, `{}`, "`first` takes a whole number, not 2.5"},
		{`{ crawl { pages(filter: {maxDepth: "1"}) { totalCount } } }`, `{}`, "`maxDepth` takes a whole number, not \"1\""},
		{`mutation { setMember(project: 1, name: "a", role: "USER") { id } }`, `{}`,
			"`role` takes one of OWNER, ADMIN, USER, not \"USER\" in quotes"},
	} {
		errs := f.ask(c.query, decode[map[string]any](t, []byte(c.variables))).Errors
		if len(errs) == 0 || errs[0].Message != c.want {
			t.Errorf("%s with %s: got %+v, want %s", c.query, c.variables, errs, c.want)
		}
	}
}
