// Package owner decides whether the process that claimed a crawl is still there.
package owner

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"
)

const (
	// Heartbeat is how often an owner renews its claim.
	Heartbeat = 5 * time.Second
	// Timeout is how long a claim lasts unless it is renewed.
	Timeout = 30 * time.Second
)

// Owner names one claim of one process, as JSON. The empty Owner is nobody.
type Owner string

type identity struct {
	Host    string `json:"host"`
	Space   string `json:"space,omitempty"` // tells apart machines and containers with the same host name
	PID     int    `json:"pid"`
	Started string `json:"started,omitempty"` // tells apart processes that had the same id
	Token   string `json:"token"`             // tells apart the claims of one process
}

var errNoProcess = errors.New("no such process")

// New returns an Owner for this process that differs from every other.
func New() Owner { return identify(os.Getpid()).owner() }

// identify describes a process on this host. What the system won't tell stays empty.
func identify(pid int) identity {
	host, _ := os.Hostname()
	started, _ := startTime(pid)
	return identity{Host: host, Space: processSpace(), PID: pid, Started: started, Token: rand.Text()}
}

func (id identity) owner() Owner {
	text, _ := json.Marshal(id) // Strings and numbers always encode.
	return Owner(text)
}

func (o Owner) identity() (id identity) {
	_ = json.Unmarshal([]byte(o), &id) // An unreadable owner counts as one on another host.
	return id
}

// Holds reports whether the claim stands, given the time since its last heartbeat.
func (o Owner) Holds(silence time.Duration) bool {
	return o != "" && silence < Timeout && !o.identity().dead()
}

// dead reports whether the process is known to have ended, which only its own host can tell.
func (id identity) dead() bool {
	if host, _ := os.Hostname(); id.Host != host || id.Space != processSpace() {
		return false
	}
	started, err := startTime(id.PID)
	return errors.Is(err, errNoProcess) || err == nil && id.Started != "" && started != id.Started
}

// Describe names the owner for people.
func (o Owner) Describe() string {
	id := o.identity()
	return fmt.Sprintf("process %d on %s", id.PID, id.Host)
}
