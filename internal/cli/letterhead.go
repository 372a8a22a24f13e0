package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"sitegraph/internal/export/report"
)

func letterheadCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "letterhead",
		Short: "Show or set the names and the logo on a site's reports",
		Long:  "Show or set the names and the logo on the reports of a crawl's site. What is\nnot given stays, and an empty value removes it.",
		Example: `  sitegraph sites letterhead --author 'Ann Lee SEO' --logo logo.png
  sitegraph sites letterhead --client 'The Tea Shop'`,
		Args: needs(),
	}
	flags := cmd.Flags()
	author := flags.String("author", "", "the `NAME` of who prepares the reports")
	client := flags.String("client", "", "the `NAME` of who they are for")
	logo := flags.String("logo", "", "a PNG, JPEG, GIF or WebP `FILE` of at most 2 MB")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		change := report.LetterheadChange{
			Author: lo.Ternary(flags.Changed("author"), author, nil), Client: lo.Ternary(flags.Changed("client"), client, nil),
			RemoveLogo: flags.Changed("logo") && *logo == "",
		}
		if *logo != "" {
			file, err := os.Open(*logo)
			if err != nil {
				return err
			}
			defer file.Close()
			change.Logo = file
		}
		return a.letterhead(cmd.Context(), change)
	}
	return cmd
}

func (a *app) letterhead(ctx context.Context, change report.LetterheadChange) error {
	changes := change != report.LetterheadChange{}
	s, err := lo.Ternary(changes, a.snapToChange, a.snap)(ctx)
	if err == nil && changes {
		err = report.ChangeLetterhead(ctx, s.Site(), change)
	}
	if err != nil {
		return err
	}
	saved, err := s.Site().Letterhead(ctx)
	if err != nil {
		return err
	}
	a.say("Prepared by: %s", cmp.Or(saved.Author, "-"))
	a.say("Prepared for: %s", cmp.Or(saved.Client, "-"))
	a.say("Logo: %s", lo.Ternary(len(saved.Logo) > 0, "yes", "none"))
	return nil
}
