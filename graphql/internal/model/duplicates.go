package model

import (
	"context"

	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// DuplicateGroup is a page to keep, and the pages that repeat it.
type DuplicateGroup struct {
	Group, Similarity, PageCount int
	KeepPage                     *Page

	member member[*duplicates.Group]
}

// Duplicate is a page in a DuplicateGroup.
type Duplicate struct {
	Row
	Page *Page
}

var duplicateTable = declare("Duplicate", duplicates.MemberFields.Pick("group", "keepUrl", "keep", "similarity", "sameAs"))

// duplicateGroupMaker returns a function that makes DuplicateGroups whose pages to keep join one group.
func duplicateGroupMaker(snap *snapshot.Snapshot) func(*group[*duplicates.Group], *duplicates.Group) *DuplicateGroup {
	kept := newGroup[*site.Page](snap)
	return func(g *group[*duplicates.Group], it *duplicates.Group) *DuplicateGroup {
		return &DuplicateGroup{it.Number, it.Similarity(), len(it.Members), newPage(kept, it.Keep()), g.add(it)}
	}
}

func newDuplicate(g *group[*site.Page], m *duplicates.Member) *Duplicate {
	return &Duplicate{duplicateTable.row(m), newPage(g, m.Page)}
}

// Members lists the group's pages.
func (d *DuplicateGroup) Members(ctx context.Context) (*DuplicateConnection, error) {
	pages := newGroup[*site.Page](d.member.snap)
	members, err := each(ctx, d.member, func(it *duplicates.Group) (*Connection[*Duplicate], error) {
		return connect(ctx, pages, it.Keep(), it.Members, newDuplicate)
	})
	return &DuplicateConnection{Connection: members}, err
}

// Duplicates lists the groups of pages that are alike.
func (c *Crawl) Duplicates(ctx context.Context) (*Connection[*DuplicateGroup], error) {
	groups, snap, err := ask(ctx, c, question.Duplicates.New())
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[*duplicates.Group](snap), nil, groups, duplicateGroupMaker(snap))
}

// DuplicatePages lists the pages of those groups.
func (c *Crawl) DuplicatePages(ctx context.Context) (*DuplicateConnection, error) {
	call := question.Duplicates.New()
	return askWarned(ctx, c, call, func(groups []*duplicates.Group, snap *snapshot.Snapshot) (*Connection[*Duplicate], error) {
		members := question.ChosenDuplicates(call.Request(), duplicates.Members(groups))
		return connect(ctx, newGroup[*site.Page](snap), nil, members, newDuplicate)
	})
}

// Duplicates returns the group that the page is in, or nil.
func (p *Page) Duplicates(ctx context.Context) (*DuplicateGroup, error) {
	return shared(p.member, asked(ctx), func() ([]*DuplicateGroup, error) {
		groups, err := askOn(ctx, p.snap, question.Duplicates.New())
		if err != nil {
			return nil, err
		}
		g, newDuplicateGroup := newGroup[*duplicates.Group](p.snap), duplicateGroupMaker(p.snap)
		groupOf := map[site.PageID]*duplicates.Group{}
		for _, m := range duplicates.Members(groups) {
			groupOf[m.Page.ID] = m.Group
		}
		return mapAll(ctx, p.members, func(page *site.Page) (found *DuplicateGroup, _ error) {
			if it := groupOf[page.ID]; it != nil {
				found = newDuplicateGroup(g, it)
			}
			return found, nil
		})
	})
}
