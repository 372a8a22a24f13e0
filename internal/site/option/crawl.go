package option

func crawl(o Option) string { return declare(&Crawl, o) }

// The options that most crawls need.
var (
	MaxPages = crawl(Option{Flag: "--max-pages", Field: "MaxPages", Input: "maxPages", Group: Common,
		Label: "Most pages", Example: "No limit", Usage: "request at most `N` pages",
		Doc: "The most URLs to request, the nearest first and the same on every run. Sitemaps, robots.txt and retries don't count."})
	MaxDepth = crawl(Option{Flag: "--max-depth", Field: "MaxDepth", Input: "maxDepth", Group: Common,
		Label: "Most clicks deep", Example: "No limit", Usage: "request no page deeper than `N` clicks",
		Doc: "Request no page that is more clicks than this from a start page, or that no clicks lead to."})
	CheckExternal = crawl(Option{Flag: "--check-external", Field: "CheckExternal", Input: "checkExternal", Group: Common,
		Label: "Check external links", Usage: "get the status of links to other sites"})
	CheckAssets = crawl(Option{Flag: "--check-assets", Field: "CheckAssets", Input: "checkAssets", Group: Common,
		Label: "Check images and scripts", Usage: "get the status of images, scripts and styles"})
)

// The options that say which URLs are requested, and how they are read.
var (
	Exclude = crawl(Option{Flag: "--exclude", Field: "Exclude", Input: "exclude", Group: Scope,
		Label: "Leave out URLs that contain", Example: "/cart", Hint: "A URL is left out if it contains any one of these lines.",
		Usage: "request no URL that contains `TEXT`",
		Doc:   "Request no URL that contains one of these texts, as it is or decoded."})
	Include = crawl(Option{Flag: "--include", Field: "Include", Input: "include", Group: Scope,
		Label: "Only URLs that contain", Example: "/blog/", Hint: "A URL must contain all of these lines, not just one.",
		Usage: "request only URLs that contain `TEXT`",
		Doc:   "Request only URLs that contain all of these texts, as they are or decoded."})
	StripParams = crawl(Option{Flag: "--strip-param", Field: "StripParams", Input: "stripParams", Group: Scope,
		Label: "Drop query parameters", Example: "utm_*", Usage: "drop the query parameter `NAME`; * is a wildcard",
		Doc: "Query parameters to drop from every URL; `*` is a wildcard."})
	Hosts = crawl(Option{Flag: "--host", Field: "Hosts", Input: "hosts", Group: Scope,
		Label: "More hosts of the site", Example: "blog.shop.example", Usage: "count `HOST` as part of the site",
		Doc: "More hosts that are part of the site."})
	Starts = crawl(Option{Flag: "--start", Field: "Starts", Input: "starts", Group: Scope,
		Label: "More start pages", Example: "/de/", Usage: "another start page's `URL`",
		Doc: "More start pages, at depth 0."})
	URLs = crawl(Option{Flag: "--urls", Field: "URLs", Input: "urls", Group: Scope, IsFile: true,
		Label: "URLs to fetch in any case", Example: "/landing/spring", Usage: "always fetch the URLs in this `FILE`",
		Doc: "URLs that are always fetched, whatever the filters and depth limit."})
	Fresh = crawl(Option{Flag: "--fresh", Field: "Fresh", Input: "fresh", Group: Scope,
		Label: "Leave out earlier imports", Usage: "start without the site's imported URLs and figures",
		Doc: "Start without the URLs and figures that were imported for the site. The site keeps them."})
	Sitemaps = crawl(Option{Flag: "--sitemap", Field: "Sitemaps", Input: "sitemaps", Group: Scope,
		Label: "Sitemaps", Example: "Those in robots.txt", Usage: "read the sitemap at this `URL`, not those of robots.txt",
		Doc: "Sitemaps to read in place of those that the start host's robots.txt names, or else of `/sitemap.xml`."})
	Extensions = crawl(Option{Flag: "--extensions", Field: "Extensions", Input: "extensions", Group: Scope,
		Label: "Only these extensions", Example: "html", Hint: "URLs without an extension are always requested.",
		Usage: "request a file with an extension only if it is in `LIST`",
		Doc:   "Request a file with an extension only if it is one of these, as in `html,pdf`."})
	ConnectOnly = crawl(Option{Flag: "--connect-only", Field: "ConnectOnly", Input: "connectOnly", Group: Scope,
		Label: "Only the status of extensions", Example: "pdf", Usage: "get only the status of the extensions in `LIST`",
		Doc: "Take only the status of files with these extensions."})
	Subdomains = crawl(Option{Flag: "--subdomains", Field: "Subdomains", Input: "subdomains", Group: Scope,
		Label: "Include subdomains", Usage: "count all subdomains as part of the site",
		Doc: "All hosts under the start host, less a leading `www.`, are part of the site."})
	NoSitemaps = crawl(Option{Flag: "--no-sitemaps", Field: "NoSitemaps", Input: "noSitemaps", Group: Scope,
		Label: "Read no sitemap", Usage: "read no sitemap"})
	FollowNofollow = crawl(Option{Flag: "--follow-nofollow", Field: "FollowNofollow", Input: "followNofollow", Group: Scope,
		Label: "Follow nofollow links", Usage: "also fetch the targets of nofollow links"})
	AllowActions = crawl(Option{Flag: "--allow-actions", Field: "AllowActions", Input: "allowActions", Group: Scope,
		Label: "Request links that look like actions", Hint: "With a login, this can delete or change things on the site.",
		Usage: "also request links that look like actions",
		Doc:   "Also request links that look like actions, such as signing out or adding to a cart."})
	NoFollow = crawl(Option{Flag: "--no-follow", Field: "NoFollow", Input: "noFollow", Group: Scope,
		Label: "Follow no link", Usage: "fetch only the start URL, --urls, and their redirects"})
	Extract = crawl(Option{Flag: "--extract", Field: "Extract", Input: "extract", Group: Scope,
		Label: "Extract by CSS selector", Example: "price=p.price", Usage: "keep the text of `NAME=SELECTOR[@attr]` as custom.NAME",
		Doc: "Values to keep of each page as `custom.NAME`, each written `NAME=SELECTOR`: the text of the first element " +
			"that the CSS selector matches, or with `@attr` at the end, that attribute."})
	Render = crawl(Option{Flag: "--render", Field: "Render", Input: "render", Group: Scope,
		Label: "Run scripts in Chromium", Usage: "read pages after their scripts ran, in Chromium"})
	RenderAllow = crawl(Option{Flag: "--render-allow", Field: "RenderAllow", Input: "renderAllow", Group: Scope,
		Label: "Let scripts load from", Example: "cdn.example", Usage: "let scripts also load URLs that contain `TEXT`",
		Doc: "Let scripts also load URLs that contain one of these texts, such as a CDN's host."})
)

// The options that say how hard a crawl presses a site.
var (
	Concurrency = crawl(Option{Flag: "--concurrency", Field: "Concurrency", Input: "concurrency", Group: Pace,
		Label: "Most requests at once", Example: "30", Usage: "keep at most `N` requests in flight (30)",
		Doc: "The most requests in flight; 30 unless given."})
	Rate = crawl(Option{Flag: "--rate", Field: "Rate", Input: "rate", Group: Pace,
		Label: "Most requests a second", Example: "50; 0 for no limit", Hint: "Raise this only for a site of your own.",
		Usage: "make at most `N` requests a second to a host; 0 for any (50)",
		Doc: "The most requests a second to one host, or 0 for no limit. " +
			"Giving it replaces `Crawl-delay`. It is 50 unless given, with no limit for `localhost` or a loopback or private address."})
	Timeout = crawl(Option{Flag: "--timeout", Field: "Timeout", Input: "timeoutSeconds", Group: Pace,
		Label: "Timeout in seconds", Example: "30", Usage: "give each request `D`, such as 10s or 2m (30s)",
		Doc: "How long one request may take; 30 seconds unless given."})
	Retries = crawl(Option{Flag: "--retries", Field: "Retries", Input: "retries", Group: Pace,
		Label: "Extra tries", Example: "2", Usage: "try a failed request `N` more times (2)",
		Doc: "Extra tries of a request that fails; 2 unless given."})
	MaxVariants = crawl(Option{Flag: "--max-variants", Field: "MaxVariants", Input: "maxVariants", Group: Pace,
		Label: "Most variants of one URL", Example: "10000", Usage: "request at most `N` URLs that differ only in their query (10000)",
		Doc: "The most URLs to request that differ only in their query; 10,000 unless given."})
)

// The options for staging sites, folders and robots rules.
var (
	Aliases = crawl(Option{Flag: "--alias", Field: "Aliases", Input: "aliases", Group: Staging,
		Label: "Read as the start host", Example: "shop.example", Usage: "read the URLs of `HOST` as the start host's",
		Doc: "Hosts whose URLs are read as the start host's, for a staging site."})
	UserAgent = crawl(Option{Flag: "--user-agent", Field: "UserAgent", Input: "userAgent", Group: Staging,
		Label: "User agent", Example: "sitegraph", Usage: "send `UA` as the User-Agent",
		Doc: "The User-Agent header, which is sent to every host."})
	RobotsAgent = crawl(Option{Flag: "--robots-agent", Field: "RobotsAgent", Input: "robotsAgent", Group: Staging,
		Label: "Obey the robots rules for", Example: "sitegraph", Usage: "obey the robots rules for `NAME` (sitegraph)",
		Doc: "Whose robots rules apply; `sitegraph` unless given."})
	Base = crawl(Option{Flag: "--base", Field: "Base", Input: "base", Group: Staging,
		Label: "A folder is published at", Example: "http://localhost/", Usage: "the `URL` that a FOLDER is published at (http://localhost/)",
		Doc: "The URL where a folder is published; `http://localhost/` unless given."})
	IgnoreRobots = crawl(Option{Flag: "--ignore-robots", Field: "IgnoreRobots", Input: "ignoreRobots", Group: Staging,
		Label: "Ignore robots.txt", Usage: "do not obey robots.txt"})
	IgnoreNoindex = crawl(Option{Flag: "--ignore-noindex", Field: "IgnoreNoindex", Input: "ignoreNoindex", Group: Staging,
		Label: "Ignore noindex", Usage: "take no page as noindex or nofollow"})
	Insecure = crawl(Option{Flag: "--insecure", Field: "Insecure", Input: "insecure", Group: Staging,
		Label: "Accept any certificate", Usage: "accept any TLS certificate"})
	Cookies = crawl(Option{Flag: "--cookies", Field: "Cookies", Input: "cookies", Group: Staging,
		Label: "Accept cookies", Usage: "accept cookies"})
	CleanURLs = crawl(Option{Flag: "--clean-urls", Field: "CleanURLs", Input: "cleanUrls", Group: Staging,
		Label: "Name files without .html", Usage: "name a FOLDER's b.html as b",
		Doc: "Name a folder's `b.html` as `b`."})
)

// A site's secrets, which are never stored.
var (
	Auth = crawl(Option{Flag: "--auth", Field: "Login.User", Input: "auth", Group: Login,
		Label: "Basic auth", Usage: "log in with basic auth as `USER:PASSWORD`",
		Doc: "Basic auth, which `user:password@` in the start URL also gives."})
	Header = crawl(Option{Flag: "--header", Field: "Login.Header", Input: "headers", Group: Login,
		Label: "Headers", Usage: "send the header `'K: V'` to the site",
		Doc: "More request headers."})
	Param = crawl(Option{Flag: "--param", Field: "Login.Params", Input: "params", Group: Login,
		Label: "Secret query parameters", Usage: "send the secret query parameter `NAME=VALUE` to the site",
		Doc: "Secret query parameters. " +
			"One in the start URL that is named like a secret (`token`, `password`, `…-bypass`) counts as one."})
	CookieFile = crawl(Option{Flag: "--cookie-file", Field: "Login.CookieFile", Group: Login, IsFile: true,
		Usage: "start with the cookies in a Netscape cookies.txt `FILE`"})
)

// The options for the browser, for workers and for repeat crawls.
var (
	Since = crawl(Option{Flag: "--since", Field: "Since", Input: "since", Group: Other,
		Usage: "reuse the pages of crawl `ID` that the server says are unchanged"})
	Chromium = crawl(Option{Flag: "--chromium", Field: "Chromium", Group: Other,
		Usage: "render with the Chromium in `FILE`",
		Doc:   "The browser; else `chromium` or Google Chrome, on the `PATH` or in its usual place."})
	NATS = crawl(Option{Flag: "--nats", Field: "NATS.URL", Group: Other,
		Usage: "have workers fetch, through the NATS server at `URL`"})
	NATSCreds = crawl(Option{Flag: "--nats-creds", Field: "NATS.Creds", Group: Other, IsFile: true,
		Usage: "log in to NATS with a credentials `FILE`"})
	NATSCA = crawl(Option{Flag: "--nats-ca", Field: "NATS.CA", Group: Other, IsFile: true,
		Usage: "trust the authority in `FILE` for NATS"})
	NATSCert = crawl(Option{Flag: "--nats-cert", Field: "NATS.Cert", Group: Other, IsFile: true,
		Usage: "show NATS the certificate in `FILE`"})
	NATSKey = crawl(Option{Flag: "--nats-key", Field: "NATS.Key", Group: Other, IsFile: true,
		Usage: "the `FILE` with that certificate's key"})
)
