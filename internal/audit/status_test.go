package audit_test

func init() {
	try("broken-link", "once a target", "/>/a />/b", routes{"/": page("/b", "/a", "/a#x")}, saying("/a, which answered 404"))
	try("broken-link", "behind a redirect", "/a>/b", routes{"/": page("/a"), "/a": redirect("/b")})
	try("broken-link", "a login", "", routes{"/": page("/a"), "/a": status(401)})
	try("broken-link", "turned away", "?", routes{"/": page("/a"), "/a": status(403)})
	try("broken-link", "found though incomplete", "/>/a ?", routes{"/": page("/a"), "/a": status(501)})
	try("broken-link", "on another site", "/>http://other.test/a", routes{"/": page("http://other.test/a")}, elsewhere(nil))
	try("broken-link", "in a folder", "/>/a.html", routes{"/": page("/a.html")}, publishedAt("https://shop.test"))
	try("broken-listed-url", "missing", "/a", routes{"/": page()}, listed("/a"))
	try("broken-listed-url", "gone on purpose", "", routes{"/": page("/b"), "/a": status(410)}, listed("/a"))
}
