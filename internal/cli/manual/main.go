// Manual writes the man pages and shell completions of a release into the folder that it is given.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"sitegraph/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Commands()
	prepare(root)
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "sitegraph", Manual: "sitegraph manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "sitegraph.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_sitegraph")),
		root.GenFishCompletionFile(filepath.Join(completions, "sitegraph.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "sitegraph.ps1")),
	)
}

// plain keeps the help's text from being read as Markdown.
var plain = strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`)

func prepare(cmd *cobra.Command) {
	cmd.DisableAutoGenTag, cmd.Long = true, plain.Replace(cmd.Long)
	for _, child := range cmd.Commands() {
		prepare(child)
	}
}
