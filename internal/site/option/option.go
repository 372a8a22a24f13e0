// Package option declares the options of a crawl, and the other names that messages give as advice.
//
// The table in crawl.go gives the flags and config keys, the GraphQL types, the app's form and the reference page. To
// add an option, give site.Options a field, add an entry to that table, and run "go generate ./..." and
// "npm run generate".
//
// A message names an option by its variable: fmt.Errorf("use %s if the site is yours", option.IgnoreRobots). The
// variable holds the option as the command line spells it. Messages travel and are stored in that form, as they are in
// every release's databases, and the other surfaces respell them with ForGraphQL or ForGo as they show them.
package option

import (
	"reflect"
	"strings"
)

// Option is one thing that a user can set or run, with its name on each surface.
type Option struct {
	Flag  string // on the command line; without its dashes, it is also the key in a config file
	Field string // in the Go API, as a path from site.Options
	Input string // in GraphQL; "" if a server's clients may not set it
	Label string // in the app

	Group   Group
	Usage   string // for the command's help, with the name of its value in backticks
	Doc     string // for the schema and the reference page, where Usage does not say enough
	Example string // what the app shows in the empty box
	Hint    string // what the app says below the box, where the label leaves a rule unsaid
	IsFile  bool   // the flag names a file, which a config file gives relative to itself
}

// Group is a heading in the app's form and on the reference page.
type Group string

// The groups.
const (
	Common  Group = "Common"
	Scope   Group = "Scope"
	Pace    Group = "Pace"
	Staging Group = "Staging and robots"
	Login   Group = "Login"
	Other   Group = "Browser, workers and repeat crawls"
)

// Crawl lists the options of a crawl, in the order of their declarations.
var Crawl []Option

// others lists the rest of what messages name.
var others []Option

func declare(list *[]Option, o Option) string {
	*list = append(*list, o)
	return o.Flag
}

// Name returns the flag without its dashes.
func (o Option) Name() string { return strings.TrimPrefix(o.Flag, "--") }

// InInput reports whether the option is a field of GraphQL's CrawlOptionsInput, which any member of a server may send
// and a project stores. Secrets, and whatever names a file, program or broker of the server, must stay out of it.
func (o Option) InInput() bool { return o.Input != "" && o.Group != Login && o.Group != Other }

// In returns a pointer to the option's field in the struct that target points to, or nil if that has no such field.
func (o Option) In(target any) any {
	value := reflect.ValueOf(target).Elem()
	for name := range strings.SplitSeq(o.Field, ".") {
		if value = value.FieldByName(name); !value.IsValid() {
			return nil
		}
	}
	return value.Addr().Interface()
}
