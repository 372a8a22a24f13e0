// Package schedule reads projects' schedules, and starts their crawls when they are due.
package schedule

import (
	"errors"
	"math/bits"
	"strings"
	"time"
	_ "time/tzdata" // a schedule may name a zone, and neither Alpine nor Windows has the files

	"github.com/robfig/cron/v3"

	"sitegraph/internal/site"
)

// Next returns the first time after that one at which a schedule is due, or the zero time for an empty schedule.
// It is in UTC, unless it names a zone.
func Next(schedule string, after time.Time) (time.Time, error) {
	if schedule == "" {
		return time.Time{}, nil
	}
	parsed, err := parse(schedule)
	if err != nil {
		return time.Time{}, invalid(schedule, err.Error())
	}
	if tooOften(parsed) {
		return time.Time{}, invalid(schedule, "it is due more often than hourly")
	}
	next := nextByTheClock(parsed, after)
	if next.IsZero() {
		return time.Time{}, invalid(schedule, "it is never due")
	}
	return next, nil
}

// Zone returns the name of the time zone that a schedule's times are in, or "" unless the schedule is valid.
func Zone(schedule string) string {
	parsed, err := parse(schedule)
	if err != nil {
		return ""
	}
	if spec, ok := parsed.(*cron.SpecSchedule); ok && spec.Location != time.Local {
		return spec.Location.String()
	}
	return "UTC"
}

func parse(schedule string) (cron.Schedule, error) {
	if !strings.Contains(schedule, " ") && !strings.HasPrefix(schedule, "@") { // the parser panics on a lone zone
		return nil, errors.New("it is one word")
	}
	return cron.ParseStandard(sundayAsZero(schedule))
}

func invalid(schedule, why string) error {
	return site.Errorf(site.Invalid, `the schedule %q can't be used: %s; give @daily, @weekly, @monthly `+
		`or cron fields such as "30 4 * * MON"`, schedule, why)
}

func tooOften(schedule cron.Schedule) bool {
	if every, ok := schedule.(cron.ConstantDelaySchedule); ok {
		return every.Delay < time.Hour
	}
	const minutes = 1<<60 - 1 // the parser marks a * in the top bit
	return bits.OnesCount64(schedule.(*cron.SpecSchedule).Minute&minutes) > 1
}
