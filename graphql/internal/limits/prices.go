package limits

import (
	"sitegraph/graphql/internal/model"
	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// assumedRows is the length taken for a list that has no `first`.
const assumedRows = 10.0

// usualRows holds the lists for which assumedRows is far off.
var usualRows = map[string]float64{
	"Query.checks": 100, "Site.checks": 100, "Crawl.ruleFields": 100, "Audit.issues": 30, "Impact.groups": 2, "ImpactGroup.curve": 140,
	"__Schema.types": 100, "__Field.args": 2, "__Type.interfaces": 1,
}

// The costs of work that no question does, as a number of plain fields.
const (
	languageCost = 100    // detecting one page's language
	readCost     = 1_000  // reading one kind of a site's data from the store
	writeCost    = 10_000 // a write to the accounts file, which holds up every other request
)

// questions holds each question by the fields that ask it.
var questions = func() map[string]*question.Entry {
	byField := map[string]*question.Entry{}
	for _, entry := range question.All() {
		for _, field := range entry.GraphQL {
			byField[field] = entry
		}
	}
	return byField
}()

// priceOf returns what a field costs beyond being resolved. A field that asks a question has the question's cost.
func priceOf(field string, args arguments) question.Cost {
	if entry := questions[field]; entry != nil {
		call := entry.Begin()
		_ = model.Bind(call, args) // The resolver refuses wrong arguments, before it does any work.
		return call.Cost()
	}
	switch field {
	case "Crawl.summary":
		return question.PerCrawl(question.ScanCost + selectionCost(args))
	case "Link.anchor", "Link.before", "Link.after", "Link.fragment", "Link.rel", "Link.hreflang":
		return question.PerCrawl(question.ScanCost)
	case "Section.pages", "Cluster.pages", "Gateway.behind":
		return question.PerCrawl(selectionCost(args))
	case "Crawl.domains":
		return question.PerCrawl(question.SortCost + selectionCost(args))
	case "Diff.redirectMap":
		return question.PerCrawl(question.SortCost)
	case "Page.activeSum", "Page.passiveSum", "Page.role":
		if power := args.number("power", snapshot.DefaultPower); power != snapshot.DefaultPower {
			return question.PerCrawl(2 * question.StepCost * float64(power))
		}
	case "Crawl.routes", "Page.reachable", "Crawl.sinks":
		return question.PerRow(question.StepCost * float64(args.number("steps", 1)))
	case "Whatif.rows", "Whatif.winners", "Whatif.losers", "Whatif.newOrphans", "Diff.rows":
		return question.PerRow(question.ScanCost)
	case "Crawl.map", "Crawl.picture", "Crawl.diagram", "Diff.links":
		return question.PerRow(2*question.TextCost + selectionCost(args) + plannedCost(args))
	case "Diagram.svg", "Diagram.pages", "Diagram.links":
		return question.PerRow(question.ScanCost)
	case "Diff.newFindings": // It audits both crawls.
		return question.PerRow(2 * priceOf("Crawl.audit", arguments{"settings": args["settings"]}).Units)
	case "SearchHit.snippet", "SearchHit.highlights", "Page.detectedLang":
		return question.PerRow(languageCost)
	case "Mutation.createToken", "Mutation.revokeToken", "Mutation.setMember", "Mutation.removeMember",
		"Mutation.createProject", "Mutation.updateProject", "Mutation.setWebhook", "Mutation.removeWebhook":
		return question.PerRow(writeCost)
	case "Mutation.testWebhook": // It waits for another server, and one request must not make it call that many times.
		return question.PerRow(question.TextCost)
	case "Mutation.setKeywords", "Mutation.removeKeywords": // Afterwards, the crawl is analysed again.
		return question.PerRow(question.TextCost)
	case "Mutation.addTasks", "Mutation.rejectTasks", "Mutation.setTaskAnchor", "Mutation.removeTasks", "Crawl.taskCounts":
		return question.PerRow(question.SortCost)
	case "Publishing.due":
		return question.PerRow(question.SortCost)
	case "Page.paragraph", "Publishing.passwordsUrl": // Each reads a page's document.
		return question.PerRow(question.ScanCost)
	case "Mutation.startImport", "Mutation.setLetterhead":
		return question.PerRow(question.TextCost)
	case "Mutation.stopImport", "Mutation.saveCheck", "Mutation.saveIgnored", "Mutation.removeHandover":
		return question.PerRow(writeCost)
	case "Mutation.handOverReport", "Crawl.reportPeriod":
		return question.PerRow(question.SortCost + selectionCost(args))
	case "Crawl.trySegment":
		return question.PerRow(question.ScanCost + selectionCost(arguments{"where": args["rule"]}))
	case "Site.letterhead", "Site.handovers", "Site.checks", "Site.ignore":
		return question.PerRow(readCost)
	case "Task.editUrl":
		return question.PerCrawl(question.ScanCost)
	case "Mutation.addSegment", "Mutation.removeSegment":
		return question.PerRow(question.SortCost)
	case "Mutation.pauseCrawl", "Mutation.stopCrawl", "Mutation.deleteCrawl", "Mutation.deleteProject":
		return question.PerRow(question.SortCost)
	case "Mutation.changePassword", "Mutation.importFiles", "Mutation.importLinks", "Mutation.startCrawl", "Mutation.resumeCrawl":
		return question.PerRow(question.TextCost)
	}
	return question.Cost{}
}

// plannedCost prices the plan that a picture's options may ask for.
func plannedCost(args arguments) float64 {
	if options, _ := args["options"].(map[string]any); options["showPlan"] != nil {
		return question.Plan.Cost.Units
	}
	return 0
}

// selectionCost prices the arguments where and segment of a field that asks no question.
func selectionCost(args arguments) float64 {
	var selection query.Selection
	_ = question.Decode(map[string]any{"where": args["where"], "segment": args["segment"]}, &selection) // Both are text.
	return question.SelectionCost(selection)
}
