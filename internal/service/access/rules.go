package access

import (
	"fmt"
	"strings"

	"sitegraph/internal/service/accounts"
)

// Args are a field's arguments, as its resolver will get them.
type Args map[string]any

// text returns an argument that is an ID, a string or an enum, or nil if it was left out.
func (a Args) text(name string) *string {
	if text, required := a[name].(string); required {
		return &text
	}
	text, _ := a[name].(*string)
	return text
}

// Settings is what the rules need to know of a project's new settings.
type Settings interface{ Quota() int }

type rule func(*View, Args) error

// rules holds every root field of the GraphQL schema. One that is missing here can't be used by anyone.
// A nil rule lets every caller in: the field shows only the caller's View, or concerns only their own account.
var rules = map[string]rule{
	"Query.__schema": nil,
	"Query.__type":   nil,
	"Query.checks":   nil,
	"Query.crawl":    nil,
	"Query.crawls":   nil,
	"Query.projects": nil,
	"Query.sites":    nil,
	"Query.viewer":   nil,

	"Mutation.changePassword": nil,
	"Mutation.createToken":    nil,
	"Mutation.revokeToken":    nil,
	"Mutation.createProject":  nil,

	"Mutation.updateProject": mayUpdate,
	"Mutation.deleteProject": inProject("id", accounts.Owner),
	"Mutation.deleteSite":    mayDeleteSite,
	"Mutation.setMember":     mayManage,
	"Mutation.removeMember":  mayRemove,

	"Mutation.setWebhook":    inProject("project", accounts.Admin),
	"Mutation.removeWebhook": inProject("project", accounts.Admin),
	"Mutation.testWebhook":   inProject("project", accounts.Admin),

	"Mutation.startCrawl":  inProject("project", accounts.Admin),
	"Mutation.importLinks": inProject("project", accounts.Admin),
	"Mutation.importFiles": onCrawl("crawl", accounts.Admin),
	"Mutation.pauseCrawl":  onCrawl("id", accounts.Admin),
	"Mutation.resumeCrawl": onCrawl("id", accounts.Admin),
	"Mutation.stopCrawl":   onCrawl("id", accounts.Admin),
	"Mutation.deleteCrawl": onCrawl("id", accounts.Admin),

	"Mutation.setKeywords":    onCrawl("crawl", accounts.Admin),
	"Mutation.removeKeywords": onCrawl("crawl", accounts.Admin),
	"Mutation.addSegment":     onCrawl("crawl", accounts.Admin),
	"Mutation.removeSegment":  onCrawl("crawl", accounts.Admin),

	"Mutation.startImport":    onCrawl("crawl", accounts.Admin),
	"Mutation.stopImport":     onCrawl("crawl", accounts.Admin),
	"Mutation.saveCheck":      onCrawl("crawl", accounts.Admin),
	"Mutation.saveIgnored":    onCrawl("crawl", accounts.Admin),
	"Mutation.setLetterhead":  onCrawl("crawl", accounts.Admin),
	"Mutation.handOverReport": onCrawl("crawl", accounts.Admin),
	"Mutation.removeHandover": onCrawl("crawl", accounts.Admin),

	"Mutation.addTasks":      onCrawl("crawl", accounts.Admin),
	"Mutation.rejectTasks":   onCrawl("crawl", accounts.Admin),
	"Mutation.setTaskAnchor": onCrawl("crawl", accounts.Admin),
	"Mutation.removeTasks":   onCrawl("crawl", accounts.Admin),

	"Query.previewTasks":  onCrawl("crawl", accounts.Admin), // it shows the text of the site's sources
	"Mutation.applyTasks": onCrawl("crawl", accounts.Admin),
	"Mutation.undoTasks":  onCrawl("crawl", accounts.Admin),

	"Subscription.crawlProgress": onCrawl("id", accounts.User),
}

// Check returns an error unless the caller may use a root field, such as "Mutation.deleteCrawl". It calls view only if
// the answer depends on it.
func Check(field string, args Args, view func() (*View, error)) error {
	rule, listed := rules[field]
	if !listed {
		return Denied(field + " has no access rule, so nobody may use it")
	} else if rule == nil {
		return nil
	}
	v, err := view()
	if err != nil {
		return err
	}
	return rule(v, args)
}

func onCrawl(argument string, minimum accounts.Role) rule {
	return func(v *View, args Args) error {
		crawl, err := v.Crawl(args.text(argument))
		if err != nil {
			return err
		}
		return v.requireRole(v.ProjectOf(crawl), minimum, "that")
	}
}

func inProject(argument string, minimum accounts.Role) rule {
	return func(v *View, args Args) error {
		_, err := v.projectWithRole(args.text(argument), minimum)
		return err
	}
}

func mayDeleteSite(v *View, args Args) error {
	s, err := v.Site(*args.text("id"))
	if err != nil {
		return err
	}
	return v.requireRole(s.Project, accounts.Owner, "that")
}

func mayUpdate(v *View, args Args) error {
	project, err := v.projectWithRole(args.text("id"), accounts.Admin)
	if err != nil {
		return err
	}
	// To someone who has not seen an owner's new quota, sending the old one is a conflict and not a change.
	if err := project.CheckRevision(args.text("ifRevision")); err != nil {
		return err
	}
	if settings, ok := args["input"].(Settings); ok && settings.Quota() == project.PageQuota {
		return nil
	}
	return v.requireRole(project, accounts.Owner, "changing the page quota")
}

func mayManage(v *View, args Args) error {
	project, err := v.projectWithRole(args.text("project"), accounts.Admin)
	if err != nil {
		return err
	}
	if args["role"] == accounts.Owner.String() || project.Member(*args.text("name")).Role == accounts.Owner {
		return v.requireRole(project, accounts.Owner, "making, changing or removing an owner")
	}
	return nil
}

// mayRemove is mayManage, except that any member may remove themselves.
func mayRemove(v *View, args Args) error {
	project, err := v.Project(args.text("project"))
	if err != nil || v.account != nil && project.Member(*args.text("name")).AccountID == v.account.ID {
		return err
	}
	return mayManage(v, args)
}

func (v *View) projectWithRole(id *string, minimum accounts.Role) (*accounts.Project, error) {
	project, err := v.Project(id)
	if err != nil {
		return nil, err
	}
	return project, v.requireRole(project, minimum, "that")
}

func (v *View) requireRole(project *accounts.Project, minimum accounts.Role, action string) error {
	switch role := v.Role(project); {
	case role >= minimum:
		return nil
	case project == nil:
		return Denied("only an operator has crawls outside a project; choose a project, or create one first")
	default:
		return Denied(fmt.Sprintf("%s takes the role of %s in the project %q, and yours is %s; ask an owner",
			action, strings.ToLower(minimum.String()), project.Name, strings.ToLower(role.String())))
	}
}
