// Sitegraph crawls a website and shows which of its pages are orphaned, which are buried and which hold the rank.
package main

import (
	"os"

	"sitegraph/internal/cli"
)

func main() {
	paceCollector(cli.IsQuestion(os.Args[1:]))
	os.Exit(cli.Run(cli.SignalContext(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
