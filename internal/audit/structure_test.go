package audit_test

func init() {
	try("orphan-page", "unlinked", "/b", routes{"/": page("/a"), "*": page()}, listed("/a", "/b"))
	try("orphan-page", "in the sitemap", "/b", routes{"/": page("/a"), "*": page()}, sitemap("/b"), checkAssets)
	try("orphan-page", "noindex", "", routes{"/": page(), "/a": noindex}, listed("/a"))
	try("orphan-page", "staging", "?", routes{"*": noindex}, listed("/a"))
	stairs := routes{"/": page("/1"), "/1": page("/2"), "/2": page("/3"), "/3": page("/4"), "/4": page()}
	try("deep-page", "four clicks", "/4", stairs)
	try("deep-page", "a higher limit", "", stairs, limit(5))
	try("deep-page", "three clicks and a redirect", "", routes{
		"/": page("/1"), "/1": page("/2"), "/2": page("/3"), "/3": redirect("/4"), "/4": page(),
	})
}
