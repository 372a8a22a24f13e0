package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// report is the table of results, in Markdown.
type report struct {
	lines  []string
	failed bool
}

// add logs the line too, since the table comes only at the end.
func (r *report) add(cells ...string) {
	line := "| " + strings.Join(cells, " | ") + " |"
	log.Print(line)
	r.lines = append(r.lines, line)
}

func (r *report) judge(work, figure, target string, met bool) {
	r.add(work, figure, target, map[bool]string{true: "met", false: "**missed**"}[met])
}

func (r *report) fail(work string, cause any) {
	r.failed = true
	r.add(work, strings.Join(strings.Fields(fmt.Sprint(cause)), " "), "", "**failed**")
}

// faster wants our seconds to go into the peer's at least that many times.
func (r *report) faster(work string, ours, peer, times float64) {
	figure := fmt.Sprintf("%.1f times as fast (%s against %s)", peer/ours, duration(ours), duration(peer))
	r.judge(work, figure, fmt.Sprintf("at least %g", times), peer/ours >= times)
}

// within wants seconds to be at most that many times the base.
func (r *report) within(work string, seconds, base, times float64) {
	figure := fmt.Sprintf("%.2f times as long (%s against %s)", seconds/base, duration(seconds), duration(base))
	r.judge(work, figure, fmt.Sprintf("at most %g", times), seconds/base <= times)
}

// share wants a command to take at most that percentage of a crawl's time.
func (r *report) share(work string, took, crawl cost, percent float64) {
	share := 100 * took.Seconds / crawl.Seconds
	figure := fmt.Sprintf("%.2f%% of the crawl's time (%s, %s MiB)", share, duration(took.Seconds), count(took.MiB))
	r.judge(work, figure, fmt.Sprintf("at most %g%%", percent), share <= percent)
}

func (r *report) peak(work string, mib, most int) {
	r.judge(work+", peak memory", count(mib)+" MiB", "at most "+count(most), mib <= most)
}

func (r *report) print(scale float64) {
	memory, _ := strconv.ParseFloat(procField("/proc/meminfo", `MemTotal:\s*(\d+)`), 64)
	fmt.Printf("%d cores of %s, %.0f GiB of memory, %s.\n", runtime.NumCPU(),
		procField("/proc/cpuinfo", `model name\s*: (.*)`), memory/(1<<20), runtime.Version())
	if scale != 1 {
		fmt.Printf("Sizes are scaled by %g, but the targets are those for the full size.\n", scale)
	}
	fmt.Printf("\n| work | figure | target | result |\n|---|---|---|---|\n%s\n", strings.Join(r.lines, "\n"))
}

func procField(file, pattern string) string {
	text, _ := os.ReadFile(file)
	if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return "an unknown kind"
}

func duration(seconds float64) string {
	switch {
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1000)
	case seconds < 100:
		return fmt.Sprintf("%.3g s", seconds)
	}
	return fmt.Sprintf("%.0f s", seconds)
}

func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}
