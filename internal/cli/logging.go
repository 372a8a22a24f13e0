package cli

import (
	"errors"
	"log/slog"

	"github.com/spf13/pflag"
)

// logFlags say how a command that runs for long keeps its log, which goes to standard error.
type logFlags struct {
	json  bool
	level slog.Level
}

func (l *logFlags) add(flags *pflag.FlagSet) {
	flags.Func("log-format", "log as `FORMAT`: text (the default) or json", func(format string) error {
		if l.json = format == "json"; !l.json && format != "text" {
			return errors.New("use text or json")
		}
		return nil
	})
	flags.Func("log-level", "log from `LEVEL` up: debug, info (the default), warn or error", func(level string) error {
		if l.level.UnmarshalText([]byte(level)) != nil {
			return errors.New("use debug, info, warn or error")
		}
		return nil
	})
}

// startLog sends the process's log to standard error. Both handlers escape control characters.
func (a *app) startLog() {
	options := &slog.HandlerOptions{Level: a.log.level, ReplaceAttr: withoutLogins}
	var handler slog.Handler = slog.NewTextHandler(a.stderr, options)
	if a.log.json {
		handler = slog.NewJSONHandler(a.stderr, options)
	}
	slog.SetDefault(slog.New(handler))
	a.logging = true
}

func withoutLogins(_ []string, attr slog.Attr) slog.Attr {
	if _, isError := attr.Value.Any().(error); isError || attr.Value.Kind() == slog.KindString {
		attr.Value = slog.StringValue(userInfo.ReplaceAllString(attr.Value.String(), "://"))
	}
	return attr
}
