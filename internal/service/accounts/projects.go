package accounts

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"sitegraph/internal/site"
)

// Project is a site's settings and crawls. Package access says who may see and change it.
type Project struct {
	ID   int64
	Site site.SiteID
	ProjectSettings
	NextRunAt time.Time // zero without a schedule
	LastError string
	Secrets   SiteSecrets
	Source    string   // the folder that its admins may put links into, if an operator named one
	Members   []Member // owners first
	CrawlKeys []string

	SearchConsole SearchConsole
	Import        Outcome // of the scheduled imports from Search Console
	WebhookFormat string  // empty without a webhook
	Sending       Outcome // of the calls to the webhook
}

// ProjectSettings is the part of a project that its admins edit.
type ProjectSettings struct {
	Name, StartURL        string
	Options               site.Options
	Schedule              string // empty for none
	KeepCrawls, PageQuota int    // 0 for no limit
}

// SiteSecrets names the environment variables that hold a site's login, and the origin that the login may be sent to.
type SiteSecrets struct {
	Auth      string   `json:"auth,omitempty"`      // holds "user:password"
	Headers   []string `json:"headers,omitempty"`   // each holds "Name: value"
	WordPress string   `json:"wordpress,omitempty"` // holds "user:application password"; no crawl sends it
	Origin    string   `json:"origin,omitempty"`    // scheme and host; empty if no variable is named
	Insecure  bool     `json:"insecure,omitempty"`
}

// Variables lists the names of all the variables.
func (s SiteSecrets) Variables() []string {
	names := []string{}
	if s.Auth != "" {
		names = append(names, s.Auth)
	}
	names = append(names, s.Headers...)
	if s.WordPress != "" {
		names = append(names, s.WordPress)
	}
	return names
}

// storedOptions is the stored form of a project's crawl options. It adds the list of URLs, which a crawl's own options
// omit because a crawl stores them as pages.
type storedOptions struct {
	site.Options
	URLs []string `json:"urls,omitempty"`
}

var errNoProject = site.Errorf(site.NotFound, "the project has been deleted")

const projectsQuery = `
	SELECT id, site, name, start_url, schedule, next_run_at, keep_crawls, page_quota, last_error, options, secrets, source,
		(SELECT json_group_array(json_object('AccountID', account, 'Name', name, 'Role', role) ORDER BY role DESC, name)
			FROM members JOIN accounts ON accounts.id = account WHERE project = projects.id),
		(SELECT json_group_array(crawl_key) FROM project_crawls WHERE project = projects.id),
		search_console, imported_at, import_error, ifnull(format, ''), sent_at, ifnull(send_error, '')
	FROM projects LEFT JOIN webhooks ON webhooks.project = projects.id `

// Projects returns every project, by name.
func (s *Store) Projects(ctx context.Context) ([]*Project, error) {
	return selectAll(ctx, s, scanProject, projectsQuery+"ORDER BY name COLLATE NOCASE, id")
}

// ProjectOf returns the project that a crawl is in, or nil.
func (s *Store) ProjectOf(ctx context.Context, crawl site.Crawl) (*Project, error) {
	found, err := selectAll(ctx, s, scanProject,
		projectsQuery+"WHERE id = (SELECT project FROM project_crawls WHERE crawl_key = ?)", crawl.Key)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func scanProject(rows *sql.Rows) (*Project, error) {
	var p Project
	var stored storedOptions
	err := rows.Scan(&p.ID, &p.Site, &p.Name, &p.StartURL, &p.Schedule, timeColumn{&p.NextRunAt}, &p.KeepCrawls, &p.PageQuota,
		&p.LastError, jsonColumn{&stored}, jsonColumn{&p.Secrets}, &p.Source, jsonColumn{&p.Members}, jsonColumn{&p.CrawlKeys},
		jsonColumn{&p.SearchConsole}, timeColumn{&p.Import.SucceededAt}, &p.Import.Error,
		&p.WebhookFormat, timeColumn{&p.Sending.SucceededAt}, &p.Sending.Error)
	p.Options = stored.Options
	p.Options.URLs = stored.URLs
	return &p, err
}

func secondsOrNull(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.Unix(), Valid: !t.IsZero()}
}

// AddProject makes a project and returns its ID. Its first scheduled crawl is due at next. The owner may be nil.
func (s *Store) AddProject(ctx context.Context, p ProjectSettings, next time.Time, owner *Account) (id int64, err error) {
	options := jsonColumn{storedOptions{p.Options, p.Options.URLs}}
	err = s.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			INSERT INTO projects (name, start_url, options, schedule, next_run_at, keep_crawls, page_quota, site)
			VALUES (?, ?, ?, ?, ?, ?, ?, 'project-' || lower(hex(randomblob(6)))) RETURNING id`,
			p.Name, p.StartURL, options, p.Schedule, secondsOrNull(next), p.KeepCrawls, p.PageQuota).Scan(&id)
		if err == nil && owner != nil {
			_, err = tx.ExecContext(ctx, setRole, id, owner.ID, Owner)
		}
		return err
	})
	return id, err
}

// UpdateProject replaces a project's settings. Its next run moves to next only if the schedule has changed.
// Given a revision, it changes nothing unless the stored settings still have that one.
func (s *Store) UpdateProject(ctx context.Context, id int64, p ProjectSettings, next time.Time, ifRevision *string) error {
	options := jsonColumn{storedOptions{p.Options, p.Options.URLs}}
	return s.write(ctx, func(tx *sql.Tx) error {
		stored, err := readProject(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := stored.CheckRevision(ifRevision); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			UPDATE projects SET name = ?1, start_url = ?2, options = ?3, schedule = ?4,
				next_run_at = iif(schedule = ?4, next_run_at, ?5), keep_crawls = ?6, page_quota = ?7 WHERE id = ?8`,
			p.Name, p.StartURL, options, p.Schedule, secondsOrNull(next), p.KeepCrawls, p.PageQuota, id)
		return err
	})
}

// RemoveProject deletes a project. Its crawls remain, and belong to no project.
func (s *Store) RemoveProject(ctx context.Context, id int64) error {
	return s.change(ctx, errNoProject, "DELETE FROM projects WHERE id = ?", id)
}

// MoveRun changes the time of a project's next run, and reports whether it did. It changes nothing unless the stored
// time is from, so that only one of two servers starts the crawl.
func (s *Store) MoveRun(ctx context.Context, project int64, from, to time.Time) (bool, error) {
	errChanged := errors.New("changed")
	err := s.change(ctx, errChanged, "UPDATE projects SET next_run_at = ? WHERE id = ? AND next_run_at = ?",
		to.Unix(), project, from.Unix())
	if errors.Is(err, errChanged) {
		return false, nil
	}
	return err == nil, err
}

// SetLastError records why a project's crawl failed. An empty message clears that.
func (s *Store) SetLastError(ctx context.Context, project int64, message string) error {
	return s.change(ctx, nil, "UPDATE projects SET last_error = ? WHERE id = ?", message, project)
}

// SetSource names the folder that a project's site is built from, or none.
func (s *Store) SetSource(ctx context.Context, project int64, folder string) error {
	return s.change(ctx, errNoProject, "UPDATE projects SET source = ? WHERE id = ?", folder, project)
}

// SetSiteSecrets replaces the names of the variables that hold a project's login.
func (s *Store) SetSiteSecrets(ctx context.Context, project int64, secrets SiteSecrets) error {
	return s.change(ctx, errNoProject, "UPDATE projects SET secrets = ? WHERE id = ?", jsonColumn{secrets}, project)
}

// AddCrawl puts a crawl into a project, and so takes it out of any other.
func (s *Store) AddCrawl(ctx context.Context, project int64, crawl site.Crawl) error {
	return s.change(ctx, errNoProject,
		"REPLACE INTO project_crawls (crawl_key, project) SELECT ?, id FROM projects WHERE id = ?", crawl.Key, project)
}

// ForgetCrawl takes a crawl out of its project.
func (s *Store) ForgetCrawl(ctx context.Context, crawl site.Crawl) error {
	return s.change(ctx, nil, "DELETE FROM project_crawls WHERE crawl_key = ?", crawl.Key)
}
