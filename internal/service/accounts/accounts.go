package accounts

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"regexp"
	"unicode/utf8"

	"sitegraph/internal/site"
)

// Account is a person who may sign in. An operator runs the server, and may do everything.
type Account struct {
	ID       int64
	Name     string
	Operator bool
}

type callerKey struct{}

// With returns a context that carries the calling account.
func With(ctx context.Context, account *Account) context.Context {
	return context.WithValue(ctx, callerKey{}, account)
}

// From returns the calling account. Nil stands for the local user of a command, or of a server without accounts, who
// may do everything.
func From(ctx context.Context) *Account {
	account, _ := ctx.Value(callerKey{}).(*Account)
	return account
}

// CallerName returns the name of the account that is asking, or "" for the local user.
func CallerName(ctx context.Context) string { return cmp.Or(From(ctx), &Account{}).Name }

// The length is checked apart, since a counted repeat of these classes takes 10 MB to compile, at every start.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._@+'-]*$`)

const maxNameLength = 254

// CheckName returns an error unless an account can have that name.
func CheckName(name string) error {
	if !validName.MatchString(name) || utf8.RuneCountInString(name) > maxNameLength {
		return site.Errorf(site.Invalid, "%q can't name an account; use an email address, or letters and digits", name)
	}
	return nil
}

// Add makes an account. The first account is always an operator. With an empty password, the account can't sign in by
// password.
func (s *Store) Add(ctx context.Context, name, password string, operator bool) (*Account, error) {
	var hash string
	err := CheckName(name)
	if err == nil && password != "" {
		hash, err = newHash(ctx, password)
	}
	if err != nil {
		return nil, err
	}
	added := &Account{Name: name}
	err = s.write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `
			INSERT INTO accounts (name, password, operator) VALUES (?, ?, ? OR NOT EXISTS (SELECT 1 FROM accounts))
			ON CONFLICT DO NOTHING RETURNING id, operator`, name, hash, operator).Scan(&added.ID, &added.Operator)
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = site.Errorf(site.Conflict, "there is an account named %q already", name)
	}
	if err != nil {
		return nil, err
	}
	return added, nil
}

// Any reports whether there is an account. Once it has found one, it returns ErrLost if the file goes missing.
func (s *Store) Any(ctx context.Context) (bool, error) {
	account, err := s.accountWhere(ctx, "true")
	if account != nil {
		s.seenAccount.Store(true)
		return true, nil
	}
	if err != nil || !s.seenAccount.Load() {
		return false, err
	}
	if used, err := s.Used(ctx); err != nil || used {
		return false, err
	}
	return false, s.unusable(ErrLost)
}

// Find returns the account with that name, whatever the case of its ASCII letters.
func (s *Store) Find(ctx context.Context, name string) (*Account, error) {
	account, err := s.accountWhere(ctx, "name = ?", name)
	if account == nil && err == nil {
		err = site.Errorf(site.NotFound, "there is no account named %q", name)
	}
	return account, err
}

// accountWhere returns nil if no account meets the condition.
func (s *Store) accountWhere(ctx context.Context, condition string, args ...any) (*Account, error) {
	found, err := selectAll(ctx, s, func(rows *sql.Rows) (a Account, err error) {
		err = rows.Scan(&a.ID, &a.Name, &a.Operator)
		return a, err
	}, "SELECT id, name, operator FROM accounts WHERE "+condition+" LIMIT 1", args...)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// Remove deletes an account with its sessions and tokens.
func (s *Store) Remove(ctx context.Context, account *Account) error {
	return s.change(ctx, nil, "DELETE FROM accounts WHERE id = ?", account.ID)
}

// Listed is an account with its sign-in methods.
type Listed struct {
	Account
	password, openID bool
	tokenCount       int
}

// ListedFields are the fields of a list of accounts.
var ListedFields = site.Fields[Listed]{
	{Name: "name", Type: site.Text, Doc: "What it signs in as.", Get: func(l Listed) any { return l.Name }},
	{Name: "operator", Type: site.Bool, Doc: "Whether it may do everything.", Get: func(l Listed) any { return l.Operator }},
	{Name: "password", Type: site.Bool, Doc: "Whether it has a password.", Get: func(l Listed) any { return l.password }},
	{Name: "openId", Type: site.Bool, Doc: "Whether it has used OpenID Connect.", Get: func(l Listed) any { return l.openID }},
	{Name: "tokenCount", Type: site.Int, Doc: "How many tokens it has.", Get: func(l Listed) any { return l.tokenCount }},
}

// List returns every account, by name.
func (s *Store) List(ctx context.Context) ([]Listed, error) {
	return selectAll(ctx, s, func(rows *sql.Rows) (l Listed, err error) {
		err = rows.Scan(&l.ID, &l.Name, &l.Operator, &l.password, &l.openID, &l.tokenCount)
		return l, err
	}, `SELECT id, name, operator, password != '', subject IS NOT NULL,
		(SELECT count(*) FROM tokens WHERE account = accounts.id) FROM accounts ORDER BY name`)
}
