package accounts

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"

	"sitegraph/internal/base/action"
	"sitegraph/internal/site"
)

// Revision is a mark that changes whenever the settings do. It is a digest of them, so nothing has to be stored, and
// a save that changes nothing puts nobody in conflict.
func (p ProjectSettings) Revision() string {
	p.StartURL, _ = action.SplitSecrets(p.StartURL) // Members see the digest, and could test guesses against it.
	text, _ := json.Marshal([]any{p, p.Options.URLs})
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// CheckRevision fails if the settings are no longer those of that revision. Nil stands for any.
func (p ProjectSettings) CheckRevision(revision *string) error {
	if revision == nil || *revision == p.Revision() {
		return nil
	}
	return site.Errorf(site.Conflict, "someone has changed the project's settings since you read them; nothing was saved")
}

// readProject reads a project within a transaction.
func readProject(ctx context.Context, tx *sql.Tx, id int64) (*Project, error) {
	rows, err := tx.QueryContext(ctx, projectsQuery+"WHERE id = ?", id)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if rows.Next() {
		return scanProject(rows)
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return nil, errNoProject
}
