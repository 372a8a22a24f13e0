package option

func other(flag, input, label string) string {
	return declare(&others, Option{Flag: flag, Input: input, Label: label})
}

// The parameters of questions, imports and exports. One that is named like an option of a crawl shares its variable.
var (
	Any          = other("--any", "any", "")
	Places       = other("--places", "places", "")
	From         = other("--from", "from", "")
	NotFrom      = other("--not-from", "notFrom", "")
	NotLinkingTo = other("--not-linking-to", "notLinkingTo", "Not linking to")
	PerPage      = other("--per-page", "perPage", "")
	Sort         = other("--sort", "orderBy", "")
	NoFetch      = other("--no-fetch", "", "")
	Credentials  = other("--credentials", "", "")
	CSVFormat    = other("--format csv", "", "")
)

// The settings of a server or worker, which only whoever starts it can change.
var (
	Accounts      = other("--accounts", "", "")
	Addr          = other("--addr", "", "")
	AllowFolder   = other("--allow-folder", "", "")
	AllowNetwork  = other("--allow-network", "", "")
	DB            = other("--db", "", "")
	MaxUpload     = other("--max-upload", "", "")
	MetricsAddr   = other("--metrics-addr", "", "")
	PublicURL     = other("--public-url", "", "")
	WordPressFrom = other("--wordpress-from", "", "")
	WorkerSite    = other("--site", "", "")
)

// The commands that GraphQL and the app have their own way to run.
var (
	ChecksCommand  = other("sitegraph checks", "checks", "")
	CrawlCommand   = declare(&others, Option{Flag: "sitegraph crawl", Field: "Crawl", Input: "startCrawl", Label: "New crawl"})
	CrawlsCommand  = other("sitegraph crawls", "crawls", "All crawls")
	ImportCommand  = other("sitegraph import", "importFiles", "Settings, Imports")
	IssuesCommand  = other("sitegraph issues", "audit", "Findings")
	ResumeCommand  = declare(&others, Option{Flag: "sitegraph resume", Field: "Resume", Input: "resumeCrawl", Label: "Resume"})
	RetryCommand   = other("sitegraph resume --retry", "resumeCrawl(retry: true)", "Progress, Retry failed pages")
	SkippedCommand = other("sitegraph pages --state SKIPPED", "pages(filter: {state: SKIPPED})", "Pages, Show: Skipped")
	SuggestCommand = other("sitegraph suggest", "suggestions", "Review links")
)

// WorkerCommand is typed in a shell, wherever the message is read, so no surface respells it.
var WorkerCommand = other("sitegraph worker --nats", "", "")
