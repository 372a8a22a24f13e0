package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The flags in this file check their values while cobra parses them, and so before a database is opened.

// flagError says what is wrong with a flag. pflag's own errors quote what was typed, which may be a secret.
func flagError(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s can't take that value: %s", invalid.GetFlag().Name, valueAdvice(invalid))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		return errors.New("unknown short flag; flags are words that start with --")
	}
	if _, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return errors.New("a flag starts with two dashes and its name")
	}
	return err
}

func valueAdvice(invalid *pflag.InvalidValueError) string {
	switch invalid.GetFlag().Value.Type() {
	case "bool":
		return "use true or false"
	case "int":
		return "use a whole number"
	case "float64":
		return "use a number such as 2 or 0.5"
	}
	return invalid.Unwrap().Error()
}

// optionalBool adds a flag that leaves *p nil unless it is given, as --name or --name=false.
func optionalBool(cmd *cobra.Command, p **bool, name, usage string) {
	cmd.Flags().VarPF(triState{p}, name, "", usage).NoOptDefVal = "true"
}

type triState struct{ p **bool }

func (triState) Type() string     { return "bool" }
func (triState) String() string   { return "false" }
func (triState) IsBoolFlag() bool { return true }

func (t triState) Set(text string) error {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return errors.New("use true or false")
	}
	*t.p = &value
	return nil
}

// optionalCount adds a flag for a number from 0 up, which leaves *p nil unless it is given.
func optionalCount(cmd *cobra.Command, p **int, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("use a whole number, 0 or more")
		}
		*p = &n
		return nil
	})
}

// choice adds a flag for one value of an enum, whose names are listed in the order of its values.
func choice[T ~uint8](cmd *cobra.Command, name, usage string, names []string, set func(T)) {
	cmd.Flags().Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		value, err := parseName[T](text, names)
		set(value)
		return err
	})
}

// choices adds a flag for values of an enum. It takes a comma-separated list, and may be repeated.
func choices[T ~uint8](cmd *cobra.Command, p *[]T, name, usage string, names []string) {
	cmd.Flags().Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			value, err := parseName[T](item, names)
			if err != nil {
				return err
			}
			*p = append(*p, value)
		}
		return nil
	})
}

func parseName[T ~uint8](text string, names []string) (T, error) {
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(text)) })
	if i < 0 {
		return 0, fmt.Errorf("use one of %s", strings.Join(names, ", "))
	}
	return T(i), nil
}
