package server

import (
	"fmt"
	"testing"
)

// tool calls a tool at /mcp.
func (m *team) tool(who caller, status int, name, arguments string, headers ...string) string {
	m.t.Helper()
	body := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, name, arguments)
	return m.send(who, status, "POST /mcp", body,
		append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")...)
}

func TestRolesHoldForAssistants(t *testing.T) {
	s := newStage(t)
	crawl := s.team.crawl(admin, s.addProject(s.site, ""), "")
	named := fmt.Sprintf(`{"crawl": %s}`, crawl)

	s.tool(nobody, 401, "pages", named)
	s.tool(user, 403, "pages", named, "Origin", "https://elsewhere.test")
	wantIn(t, s.tool(user, 200, "pages", named), s.site+"/a")
	for name, arguments := range map[string]string{"pages": named, "diff": fmt.Sprintf(`{"old": %s}`, crawl)} {
		wantIn(t, s.tool(stranger, 200, name, arguments), `"isError":true`, "there is no crawl")
	}
	for _, name := range []string{"pages", "crawls"} {
		answer := s.tool(stranger, 200, name, "{}")
		wantIn(t, answer, s.other)
		wantNone(t, answer, s.site)
	}

	decision := fmt.Sprintf(`{"crawl": %s, "tasks": [{"from": "/a", "to": "/"}]}`, crawl)
	for _, name := range []string{"addTasks", "rejectTasks"} {
		wantIn(t, s.tool(stranger, 200, name, decision), "there is no crawl")
		wantIn(t, s.tool(user, 200, name, decision), `"isError":true`, "takes the role of admin")
	}
	wantIn(t, s.tool(user, 200, "tasks", named), `"count":0`)
	wantIn(t, s.tool(admin, 200, "rejectTasks", decision), `"status":"REJECTED"`)
	wantIn(t, s.tool(user, 200, "tasks", named), `"count":1`)
	wantIn(t, s.tool(user, 200, "suggest", `{"limit": 100000}`), `"isError":true`, "over the limit")
}
